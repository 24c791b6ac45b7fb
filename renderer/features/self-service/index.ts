import { Fingerprint, History, MonitorSmartphone } from 'lucide-react';
import { paths } from '../../../contract/core/index.ts';
import { menuPage, t, type PageRoute } from '../../core/index.ts';

export const ownPages: PageRoute[] = [
  menuPage(
    'signInMethods',
    Fingerprint,
    async () => (await import('./SignInMethodsPage.tsx')).SignInMethodsPage,
  ),
  menuPage(
    'ownSessions',
    MonitorSmartphone,
    async () => (await import('./OwnSessionsPage.tsx')).OwnSessionsPage,
  ),
  menuPage(
    'ownActivity',
    History,
    async () => (await import('./OwnActivityPage.tsx')).OwnActivityPage,
  ),
];

export const ownBadgePage: PageRoute = {
  path: paths.ownBadge,
  title: () => t('own.enrolBadge'),
  parent: paths.signInMethods,
  load: async () => (await import('./OwnBadgePage.tsx')).OwnBadgePage,
};
