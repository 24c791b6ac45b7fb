import { Palette } from 'lucide-react';
import { menuPage, type ConsoleFeature } from '#renderer/core';

export { PictureField } from './fields.tsx';

export const brandingFeature: ConsoleFeature = {
  pages: [menuPage('branding', Palette, () => import('./BrandingPage.tsx'))],
};
