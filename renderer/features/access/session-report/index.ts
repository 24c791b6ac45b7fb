import { Activity } from 'lucide-react';
import { menuPage } from '#renderer/core';

export const sessionReportPage = menuPage(
  'sessionReport',
  Activity,
  async () => (await import('./SessionsPage.tsx')).SessionsPage,
);
