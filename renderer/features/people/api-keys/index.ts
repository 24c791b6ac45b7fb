import { KeySquare } from 'lucide-react';
import { menuPage } from '#renderer/core';

export { KeysAtRoleChange, listingKeys } from './OwnedKeys.tsx';

export const apiKeysPage = menuPage(
  'apiKeys',
  KeySquare,
  async () => (await import('./ApiKeysPage.tsx')).ApiKeysPage,
);
