import { Fingerprint, History, MonitorSmartphone } from 'lucide-react';
import { paths } from '#contract/platform/core';
import { menuPage, t, type PageRoute } from '#renderer/core';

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
