import type { PageRoute } from '../../core/index.ts';

export const signInLogPages: PageRoute[] = [];
