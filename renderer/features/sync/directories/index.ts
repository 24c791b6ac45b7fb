import { FolderSync } from 'lucide-react';
import { paths } from '#contract/platform/core';
import { menuPage, t, type PageRoute } from '#renderer/core';
import { connectPath } from './describe.tsx';

export { DirectoryCard } from './DirectoryCard.tsx';

export const directoryPages: PageRoute[] = [
  menuPage(
    'directories',
    FolderSync,
    async () => (await import('./DirectoriesPage.tsx')).DirectoriesPage,
  ),
  {
    path: connectPath(':kind'),
    title: () => t('directories.connect'),
    permission: 'directories.manage',
    parent: paths.directories,
    load: async () => (await import('./ConnectionForm.tsx')).ConnectPage,
  },
  {
    path: paths.directory(':id'),
    title: () => t('directories.one'),
    permission: 'directories.view',
    parent: paths.directories,
    load: async () => (await import('./DirectoryPage.tsx')).DirectoryPage,
  },
];
