import { lastRestorePath } from '#contract/hosting/backups';
import { paths } from '#contract/platform/core';
import { deferred, t, type PageRoute } from '#renderer/core';

export const BackupsTab = deferred(async () => (await import('./BackupsTab.tsx')).BackupsTab);

export const lastRestorePage: PageRoute = {
  path: lastRestorePath,
  title: () => t('lastRestore.title'),
  permission: 'audit.view',
  parent: paths.auditLog,
  load: async () => (await import('./LastRestorePage.tsx')).LastRestorePage,
};
