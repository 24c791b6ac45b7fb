import { Monitor } from 'lucide-react';
import { menuPage } from '#renderer/core';

export { stationColumns } from './columns.tsx';

export const stationsPage = menuPage(
  'stations',
  Monitor,
  async () => (await import('./StationsPage.tsx')).StationsPage,
);
