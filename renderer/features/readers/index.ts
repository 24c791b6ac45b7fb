import { Nfc } from 'lucide-react';
import { menuPage } from '../../core/index.ts';

export const readersPage = menuPage(
  'readers',
  Nfc,
  async () => (await import('./ReadersPage.tsx')).ReadersPage,
);
