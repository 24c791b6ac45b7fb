import { Monitor } from 'lucide-react';
import { t, type PageRoute } from '../../core/index.ts';

export const stationsPage: PageRoute = {
  path: '/dashboard/stations',
  title: t('stations.title'),
  permission: 'stations.view',
  menu: { section: 'desk', icon: Monitor },
  load: async () => (await import('./StationsPage.tsx')).StationsPage,
};
