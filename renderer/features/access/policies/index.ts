import { Scale } from 'lucide-react';
import { menuPage, type PageRoute } from '#renderer/core';

export { capitalised, factorLabel } from './labels.ts';

export const policyPages: PageRoute[] = [
  menuPage('policies', Scale, async () => (await import('./PoliciesPage.tsx')).PoliciesPage),
];
