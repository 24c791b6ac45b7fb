import { Monitor } from 'lucide-react';
import { menuPage, type ConsoleFeature } from '#renderer/core';

export { stationColumns } from './columns.tsx';

export const stationsFeature: ConsoleFeature = {
  pages: [menuPage('stations', Monitor, () => import('./StationsPage.tsx'))],
};
