import { Building2, ChartNoAxesColumn } from 'lucide-react';
import { menuPage } from '#renderer/core';

export const customerPages = [
  menuPage('accounts', Building2, async () => (await import('./AccountsPage.tsx')).AccountsPage),
  menuPage(
    'mspReport',
    ChartNoAxesColumn,
    async () => (await import('./MspReportPage.tsx')).MspReportPage,
  ),
];
