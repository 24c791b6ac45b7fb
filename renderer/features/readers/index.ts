import { Nfc } from 'lucide-react';
import { t, type PageRoute } from '../../core/index.ts';

export const readersPage: PageRoute = {
  path: '/dashboard/readers',
  title: t('readers.title'),
  permission: 'readers.configure',
  menu: { section: 'desk', icon: Nfc },
  load: async () => (await import('./ReadersPage.tsx')).ReadersPage,
};
