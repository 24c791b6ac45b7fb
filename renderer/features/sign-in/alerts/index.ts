import { ShieldAlert } from 'lucide-react';
import { menuPage, type ConsoleFeature } from '#renderer/core';

export const alertsFeature: ConsoleFeature = {
  pages: [menuPage('security', ShieldAlert, () => import('./SecurityPage.tsx'))],
};
