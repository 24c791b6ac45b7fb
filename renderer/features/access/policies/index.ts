import { Scale } from 'lucide-react';
import { menuPage, type ConsoleFeature } from '#renderer/core';

export { capitalised, factorLabel } from './labels.ts';

export const policiesFeature: ConsoleFeature = {
  pages: [menuPage('policies', Scale, () => import('./PoliciesPage.tsx'))],
};
