import { Activity } from 'lucide-react';
import { menuPage } from '../../core/index.ts';

export const sessionReportPage = menuPage(
  'sessionReport',
  Activity,
  async () => (await import('./SessionsPage.tsx')).SessionsPage,
);
