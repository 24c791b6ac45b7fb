import { Building2 } from 'lucide-react';
import { deferred, menuPage } from '#renderer/core';

export const LinksCard = deferred(async () => (await import('./LinksCard.tsx')).LinksCard);

export const identityProvidersPage = menuPage(
  'identityProviders',
  Building2,
  async () => (await import('./ProvidersPage.tsx')).ProvidersPage,
);
