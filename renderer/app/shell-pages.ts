import { CircleHelp } from 'lucide-react';
import { paths } from '../../contract/core/index.ts';
import { t, type PageRoute } from '../core/index.ts';
import { aboutPage } from '../features/upkeep/index.ts';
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
