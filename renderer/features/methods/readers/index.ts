import { Nfc } from 'lucide-react';
import { menuPage } from '#renderer/core';

export const readersPage = menuPage(
  'readers',
  Nfc,
  async () => (await import('./ReadersPage.tsx')).ReadersPage,
);
