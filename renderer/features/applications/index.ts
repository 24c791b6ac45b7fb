import type { PageRoute } from '../../core/index.ts';

export const applicationPages: PageRoute[] = [];
