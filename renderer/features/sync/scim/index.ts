import { ArrowLeftRight } from 'lucide-react';
import { paths } from '#contract/platform/core';
import { menuPage, t, type ConsoleFeature } from '#renderer/core';
import { provisioningPath } from './path.ts';

export const scimFeature: ConsoleFeature = {
  pages: [
    menuPage('scim', ArrowLeftRight, () => import('./ScimPage.tsx')),
    {
      path: provisioningPath(':id'),
      help: 'integration/scim.md#out-to-applications',
      title: () => t('scim.out.title'),
      permission: 'directories.view',
      parent: paths.scim,
      load: () => import('./ProvisioningPage.tsx'),
    },
  ],
};
