import { AppWindow } from 'lucide-react';
import { paths } from '../../../contract/core/index.ts';
import { menuPage, t, type PageRoute } from '../../core/index.ts';
import { applicationPath } from './path.ts';

export { AnyonePicker } from './AnyonePicker.tsx';
export { CopyButton } from './CopyButton.tsx';
export { applicationPath };
export { useApplicationOptions } from './options.ts';

export const applicationPages: PageRoute[] = [
  menuPage(
    'applications',
    AppWindow,
    async () => (await import('./ApplicationsPage.tsx')).ApplicationsPage,
  ),
  {
    path: applicationPath(':id'),
    title: () => t('applications.application'),
    permission: 'applications.view',
    parent: paths.applications,
    load: async () => (await import('./ApplicationPage.tsx')).ApplicationPage,
  },
];
