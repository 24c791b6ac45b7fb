import { operations } from '../core/index.ts';

export const policies = operations('policies', {});
