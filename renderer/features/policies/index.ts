import type { PageRoute } from '../../core/index.ts';

export const policyPages: PageRoute[] = [];
