import { Fingerprint, History, MonitorSmartphone } from 'lucide-react';
import { paths } from '#contract/platform/core';
import { menuPage, t, type ConsoleFeature, type PageRoute } from '#renderer/core';

export const ownPages: PageRoute[] = [
  menuPage('signInMethods', Fingerprint, () => import('./SignInMethodsPage.tsx')),
  menuPage('ownSessions', MonitorSmartphone, () => import('./OwnSessionsPage.tsx')),
  menuPage('ownActivity', History, () => import('./OwnActivityPage.tsx')),
];

export const ownBadgePage: PageRoute = {
  path: paths.ownBadge,
  help: 'guides/end-user.md#every-day',
  title: () => t('own.enrolBadge'),
  parent: paths.signInMethods,
  load: () => import('./OwnBadgePage.tsx'),
};

export const selfServiceFeature: ConsoleFeature = { personalPages: [...ownPages, ownBadgePage] };
