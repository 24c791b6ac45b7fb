import { Activity } from 'lucide-react';
import { menuPage, type ConsoleFeature } from '#renderer/core';

export const sessionReportFeature: ConsoleFeature = {
  pages: [menuPage('sessionReport', Activity, () => import('./SessionsPage.tsx'))],
};
