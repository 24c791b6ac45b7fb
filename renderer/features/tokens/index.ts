import { RectangleEllipsis, Upload } from 'lucide-react';
import { paths } from '../../../contract/core/index.ts';
import { menuPage, t, type PageRoute } from '../../core/index.ts';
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
