import { Server } from 'lucide-react';
import { paths } from '#contract/platform/core';
import { clockPath, failedTasksPath } from '#contract/platform/server';
import { menuPage, t, type ConsoleFeature } from '#renderer/core';

export const serverFeature: ConsoleFeature = {
  pages: [
    menuPage('server', Server, () => import('./ServerPage.tsx')),
    {
      path: failedTasksPath,
      help: 'administration/settings.md#scheduled-tasks',
      title: () => t('tasks.title'),
      permission: 'settings.view',
      parent: paths.settings,
      load: () => import('./FailedTasksPage.tsx'),
    },
    {
      path: clockPath,
      help: 'administration/settings.md#a-clock-that-jumps',
      title: () => t('clock.title'),
      permission: 'installation.manage',
      parent: paths.server,
      load: () => import('./ClockPage.tsx'),
    },
  ],
};
