import type { ComponentType } from 'react';
import type { PageRoute } from '../core/index.ts';
import { auditPage, HistoryCard } from '../features/audit/index.ts';
import { BadgesCard, TapAnywhere } from '../features/badges/index.ts';
import { settingsPage } from '../features/companies/index.ts';
import { SecretsCard } from '../features/factors/index.ts';
import { readersPage } from '../features/readers/index.ts';
import { accountPage } from '../features/sessions/index.ts';
import { stationsPage } from '../features/stations/index.ts';
import { userPages } from '../features/users/index.ts';

// The one place where the window's features meet.

/** In the menu's order. A person lands on the first that their role allows. */
export const pages: PageRoute[] = [
  ...userPages({ main: [BadgesCard], side: [SecretsCard], below: [HistoryCard] }),
  accountPage,
  readersPage,
  stationsPage,
  auditPage,
  settingsPage,
];

/** Present on every page. */
export const companions: ComponentType[] = [TapAnywhere];
