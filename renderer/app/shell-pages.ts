import { CircleHelp } from 'lucide-react';
import { paths } from '#contract/platform/core';
import { t, type PageRoute } from '#renderer/core';
import { aboutPage } from '#renderer/features/hosting/updates';
import { RequestedErrorPage } from './DeadEnds.tsx';

export const shellPages: PageRoute[] = [
  aboutPage,
  {
    path: paths.help,
    title: () => t('shell.help'),
    icon: CircleHelp,
    load: async () => (await import('./HelpPage.tsx')).HelpPage,
  },
  {
    path: `${paths.error}/:request?`,
    title: () => t('errorPage.name'),
    load: () => Promise.resolve(RequestedErrorPage),
  },
];
