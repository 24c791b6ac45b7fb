import { Handshake } from 'lucide-react';
import { menuPage } from '#renderer/core';

export const ownDelegationsPage = menuPage(
  'ownDelegations',
  Handshake,
  async () => (await import('./own/OwnDelegationsPage.tsx')).OwnDelegationsPage,
);

export const delegationsPage = menuPage(
  'delegations',
  Handshake,
  async () => (await import('./DelegationsPage.tsx')).DelegationsPage,
);
