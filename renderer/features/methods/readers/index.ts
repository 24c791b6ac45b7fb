import { Nfc } from 'lucide-react';
import { menuPage, type ConsoleFeature } from '#renderer/core';

export const readersFeature: ConsoleFeature = {
  pages: [menuPage('readers', Nfc, () => import('./ReadersPage.tsx'))],
};
