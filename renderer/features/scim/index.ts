import { ArrowLeftRight } from 'lucide-react';
import { paths } from '../../../contract/core/index.ts';
import { menuPage, t, type PageRoute } from '../../core/index.ts';
import { provisioningPath } from './path.ts';

export const scimPages: PageRoute[] = [
  menuPage('scim', ArrowLeftRight, async () => (await import('./ScimPage.tsx')).ScimPage),
  {
    path: provisioningPath(':id'),
    title: () => t('scim.out.title'),
    permission: 'directories.view',
    parent: paths.scim,
    load: async () => (await import('./ProvisioningPage.tsx')).ProvisioningPage,
  },
];
