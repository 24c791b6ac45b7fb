import type { PageRoute } from '../../core/index.ts';

export const messagingPages: PageRoute[] = [];
