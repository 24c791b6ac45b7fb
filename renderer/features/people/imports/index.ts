import { Upload } from 'lucide-react';
import { paths } from '#contract/platform/core';
import { t, type ConsoleFeature } from '#renderer/core';

export { ChooseFile } from './ChooseFile.tsx';
export { ListImporter } from './ListImporter.tsx';
export { ListAttempt, type ListKind } from './ListAttempt.tsx';

export const importsFeature: ConsoleFeature = {
  pages: [
    {
      path: paths.importUsers,
      help: 'administration/files.md#importing-users',
      title: () => t('imports.title'),
      permission: 'users.import',
      icon: Upload,
      parent: paths.users,
      load: () => import('./ImportPage.tsx'),
    },
  ],
};
