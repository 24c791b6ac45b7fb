import { Building2, ChartNoAxesColumn } from 'lucide-react';
import { menuPage, type ConsoleFeature } from '#renderer/core';

export const customersFeature: ConsoleFeature = {
  pages: [
    menuPage('accounts', Building2, () => import('./AccountsPage.tsx')),
    menuPage('mspReport', ChartNoAxesColumn, () => import('./MspReportPage.tsx')),
  ],
};
