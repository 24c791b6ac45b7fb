import { Handshake } from 'lucide-react';
import { menuPage, type ConsoleFeature } from '#renderer/core';

export const ownDelegationsPage = menuPage(
  'ownDelegations',
  Handshake,
  async () => (await import('./own/OwnDelegationsPage.tsx')).OwnDelegationsPage,
);

export const delegationsFeature: ConsoleFeature = {
  pages: [
    menuPage(
      'delegations',
      Handshake,
      async () => (await import('./DelegationsPage.tsx')).DelegationsPage,
    ),
  ],
  personalPages: [ownDelegationsPage],
};
