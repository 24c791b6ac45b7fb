import { Server } from 'lucide-react';
import { paths } from '#contract/platform/core';
import { clockPath, failedTasksPath } from '#contract/platform/server';
import { menuPage, t, type PageRoute } from '#renderer/core';

export const serverPages: PageRoute[] = [
  menuPage('server', Server, async () => (await import('./ServerPage.tsx')).ServerPage),
  {
    path: failedTasksPath,
    title: () => t('tasks.title'),
    permission: 'settings.view',
    parent: paths.settings,
    load: async () => (await import('./FailedTasksPage.tsx')).FailedTasksPage,
  },
  {
    path: clockPath,
    title: () => t('clock.title'),
    permission: 'installation.manage',
    parent: paths.server,
    load: async () => (await import('./ClockPage.tsx')).ClockPage,
  },
];
