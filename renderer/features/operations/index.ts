import type { PageRoute } from '../../core/index.ts';

export const serverPages: PageRoute[] = [];
