import { LayoutDashboard } from 'lucide-react';
import { menuPage } from '#renderer/core';

export const dashboardPage = menuPage(
  'dashboard',
  LayoutDashboard,
  async () => (await import('./DashboardPage.tsx')).DashboardPage,
);
