import { Building2 } from 'lucide-react';
import { deferred, menuPage, type ConsoleFeature } from '#renderer/core';

export const LinksCard = deferred(async () => (await import('./LinksCard.tsx')).LinksCard);

export const identityProvidersFeature: ConsoleFeature = {
  pages: [
    menuPage(
      'identityProviders',
      Building2,
      async () => (await import('./ProvidersPage.tsx')).ProvidersPage,
    ),
  ],
};
