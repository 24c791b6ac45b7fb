import { Monitor } from 'lucide-react';
import { menuPage } from '../../core/index.ts';

export { stationColumns } from './columns.tsx';

export const stationsPage = menuPage(
  'stations',
  Monitor,
  async () => (await import('./StationsPage.tsx')).StationsPage,
);
