import { KeySquare } from 'lucide-react';
import { menuPage, type ConsoleFeature } from '#renderer/core';

export { KeysAtRoleChange, listingKeys } from './OwnedKeys.tsx';

export const apiKeysFeature: ConsoleFeature = {
  pages: [menuPage('apiKeys', KeySquare, () => import('./ApiKeysPage.tsx'))],
};
