import { lastRestorePath } from '#contract/hosting/backups';
import { paths } from '#contract/platform/core';
import { deferred, t, type ConsoleFeature } from '#renderer/core';

export const BackupsTab = deferred(async () => (await import('./BackupsTab.tsx')).BackupsTab);

export const backupsFeature: ConsoleFeature = {
  pages: [
    {
      path: lastRestorePath,
      help: 'operations/backups.md#what-a-restore-keeps',
      title: () => t('lastRestore.title'),
      permission: 'audit.view',
      parent: paths.auditLog,
      load: async () => (await import('./LastRestorePage.tsx')).LastRestorePage,
    },
  ],
};
