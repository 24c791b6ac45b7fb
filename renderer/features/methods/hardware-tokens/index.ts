import { RectangleEllipsis, Upload } from 'lucide-react';
import { paths } from '#contract/platform/core';
import { menuPage, t, type PageRoute } from '#renderer/core';
import { importPath } from './describe.tsx';

export { useActivation } from './use-activation.tsx';
export { TokensCard } from './TokensCard.tsx';

export const tokenPages: PageRoute[] = [
  menuPage('tokens', RectangleEllipsis, async () => (await import('./TokensPage.tsx')).TokensPage),
  {
    path: importPath,
    parent: paths.tokens,
    permission: 'tokens.manage',
    icon: Upload,
    title: () => t('tokens.import.title'),
    load: async () => (await import('./ImportTokensPage.tsx')).ImportTokensPage,
  },
];
export { makeOf } from './describe.tsx';
