import { Building2 } from 'lucide-react';
import { deferred, menuPage, type ConsoleFeature } from '#renderer/core';

export const LinksCard = deferred(() => import('./LinksCard.tsx'));

export const identityProvidersFeature: ConsoleFeature = {
  pages: [menuPage('identityProviders', Building2, () => import('./ProvidersPage.tsx'))],
};
