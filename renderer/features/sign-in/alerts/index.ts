import { ShieldAlert } from 'lucide-react';
import { menuPage } from '#renderer/core';

export const securityPage = menuPage(
  'security',
  ShieldAlert,
  async () => (await import('./SecurityPage.tsx')).SecurityPage,
);
