import { Palette } from 'lucide-react';
import { menuPage } from '#renderer/core';

export { PictureField } from './fields.tsx';

export const brandingPage = menuPage(
  'branding',
  Palette,
  async () => (await import('./BrandingPage.tsx')).BrandingPage,
);
