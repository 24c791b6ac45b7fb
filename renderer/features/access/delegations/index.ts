import { Handshake } from 'lucide-react';
import { menuPage, type ConsoleFeature } from '#renderer/core';

export const ownDelegationsPage = menuPage(
  'ownDelegations',
  Handshake,
  () => import('./own/OwnDelegationsPage.tsx'),
);

export const delegationsFeature: ConsoleFeature = {
  pages: [menuPage('delegations', Handshake, () => import('./DelegationsPage.tsx'))],
  personalPages: [ownDelegationsPage],
};
