import { Fingerprint, History, MonitorSmartphone } from 'lucide-react';
import { paths } from '#contract/platform/core';
import { menuPage, t, type ConsoleFeature, type PageRoute } from '#renderer/core';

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
  help: 'help-desk/factors.md#what-end-users-can-do',
  title: () => t('own.enrolBadge'),
  parent: paths.signInMethods,
  load: async () => (await import('./OwnBadgePage.tsx')).OwnBadgePage,
};

export const selfServiceFeature: ConsoleFeature = { personalPages: [...ownPages, ownBadgePage] };
