import { lastRestorePath } from '../../../contract/backups/index.ts';
import { paths } from '../../../contract/core/index.ts';
import { deferred, t, type PageRoute } from '../../core/index.ts';

export const BackupsTab = deferred(async () => (await import('./BackupsTab.tsx')).BackupsTab);

export const lastRestorePage: PageRoute = {
  path: lastRestorePath,
  title: () => t('lastRestore.title'),
  permission: 'audit.view',
  parent: paths.auditLog,
  load: async () => (await import('./LastRestorePage.tsx')).LastRestorePage,
};
