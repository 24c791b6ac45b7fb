import { Building2, ChartNoAxesColumn } from 'lucide-react';
import { menuPage, type ConsoleFeature } from '#renderer/core';

export const customersFeature: ConsoleFeature = {
  pages: [
    menuPage('accounts', Building2, async () => (await import('./AccountsPage.tsx')).AccountsPage),
    menuPage(
      'mspReport',
      ChartNoAxesColumn,
      async () => (await import('./MspReportPage.tsx')).MspReportPage,
    ),
  ],
};
