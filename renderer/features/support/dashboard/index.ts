import { LayoutDashboard } from 'lucide-react';
import { menuPage, type ConsoleFeature } from '#renderer/core';

export const dashboardFeature: ConsoleFeature = {
  pages: [menuPage('dashboard', LayoutDashboard, () => import('./DashboardPage.tsx'))],
};
