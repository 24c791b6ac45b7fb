import { RectangleEllipsis, Upload } from 'lucide-react';
import { paths } from '#contract/platform/core';
import { menuPage, t, type ConsoleFeature } from '#renderer/core';
import { importPath } from './describe.tsx';

export { useActivation } from './use-activation.tsx';
export { TokensCard } from './TokensCard.tsx';

export const hardwareTokensFeature: ConsoleFeature = {
  pages: [
    menuPage('tokens', RectangleEllipsis, () => import('./TokensPage.tsx')),
    {
      path: importPath,
      help: 'help-desk/tokens.md#importing',
      parent: paths.tokens,
      permission: 'tokens.manage',
      icon: Upload,
      title: () => t('tokens.import.title'),
      load: () => import('./ImportTokensPage.tsx'),
    },
  ],
};
export { makeOf } from './describe.tsx';
