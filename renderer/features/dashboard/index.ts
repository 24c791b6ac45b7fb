import { LayoutDashboard } from 'lucide-react';
import { menuPage } from '../../core/index.ts';

export const dashboardPage = menuPage(
  'dashboard',
  LayoutDashboard,
  async () => (await import('./DashboardPage.tsx')).DashboardPage,
);
