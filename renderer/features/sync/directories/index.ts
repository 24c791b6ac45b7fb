import { FolderSync } from 'lucide-react';
import { paths } from '#contract/platform/core';
import { menuPage, t, type ConsoleFeature } from '#renderer/core';
import { connectPath } from './describe.tsx';

export { DirectoryCard } from './DirectoryCard.tsx';

export const directoriesFeature: ConsoleFeature = {
  pages: [
    menuPage('directories', FolderSync, () => import('./DirectoriesPage.tsx')),
    {
      path: connectPath(':kind'),
      help: 'integration/directories.md#connect-a-directory',
      title: () => t('directories.connect'),
      permission: 'directories.manage',
      parent: paths.directories,
      load: () => import('./ConnectionForm.tsx'),
    },
    {
      path: paths.directory(':id'),
      help: 'integration/directories.md#what-a-sync-does',
      title: () => t('directories.one'),
      permission: 'directories.view',
      parent: paths.directories,
      load: () => import('./DirectoryPage.tsx'),
    },
  ],
};
