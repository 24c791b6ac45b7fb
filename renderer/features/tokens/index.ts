import type { PageRoute } from '../../core/index.ts';

export const tokenPages: PageRoute[] = [];

export const TokensCard = (): null => null;
