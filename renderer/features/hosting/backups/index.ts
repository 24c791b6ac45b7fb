import { lastRestorePath } from '#contract/hosting/backups';
import { paths } from '#contract/platform/core';
import { deferred, t, type ConsoleFeature } from '#renderer/core';

export const BackupsTab = deferred(() => import('./BackupsTab.tsx'));

export const backupsFeature: ConsoleFeature = {
  pages: [
    {
      path: lastRestorePath,
      help: 'operations/backups.md#what-a-restore-keeps',
      title: () => t('lastRestore.title'),
      permission: 'audit.view',
      parent: paths.auditLog,
      load: () => import('./LastRestorePage.tsx'),
    },
  ],
};
