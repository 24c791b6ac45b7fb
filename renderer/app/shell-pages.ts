import { CircleHelp } from 'lucide-react';
import { paths } from '#contract/platform/core';
import { t, type PageRoute } from '#renderer/core';
import { RequestedErrorPage } from './DeadEnds.tsx';

export const shellPages: PageRoute[] = [
  {
    path: paths.help,
    help: 'README.md',
    title: () => t('help.title'),
    keywords: 'help',
    icon: CircleHelp,
    load: () => import('./HelpPage.tsx'),
  },
  {
    path: `${paths.error}/:request?`,
    help: 'troubleshooting.md#something-else-is-wrong',
    title: () => t('errorPage.name'),
    load: () => Promise.resolve({ default: RequestedErrorPage }),
  },
];
