import { Palette } from 'lucide-react';
import { menuPage } from '../../core/index.ts';

export const brandingPage = menuPage(
  'branding',
  Palette,
  async () => (await import('./BrandingPage.tsx')).BrandingPage,
);
