import { Settings } from 'lucide-react';
import { t, type PageRoute } from '../../core/index.ts';

export const settingsPage: PageRoute = {
  path: '/dashboard/settings',
  title: t('settings.title'),
  permission: 'settings.view',
  menu: { section: 'company', icon: Settings },
  load: async () => (await import('./SettingsPage.tsx')).SettingsPage,
};
