import { Server } from 'lucide-react';
import { paths } from '#contract/platform/core';
import { clockPath, failedTasksPath } from '#contract/platform/server';
import { menuPage, t, type ConsoleFeature } from '#renderer/core';

export const serverFeature: ConsoleFeature = {
  pages: [
    menuPage('server', Server, async () => (await import('./ServerPage.tsx')).ServerPage),
    {
      path: failedTasksPath,
      help: 'administration/settings.md#scheduled-tasks',
      title: () => t('tasks.title'),
      permission: 'settings.view',
      parent: paths.settings,
      load: async () => (await import('./FailedTasksPage.tsx')).FailedTasksPage,
    },
    {
      path: clockPath,
      help: 'administration/settings.md#a-clock-that-jumps',
      title: () => t('clock.title'),
      permission: 'installation.manage',
      parent: paths.server,
      load: async () => (await import('./ClockPage.tsx')).ClockPage,
    },
  ],
};
