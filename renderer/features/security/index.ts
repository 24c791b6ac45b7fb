import { ShieldAlert } from 'lucide-react';
import { menuPage } from '../../core/index.ts';

export const securityPage = menuPage(
  'security',
  ShieldAlert,
  async () => (await import('./SecurityPage.tsx')).SecurityPage,
);
