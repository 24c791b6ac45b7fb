import { operations } from '../core/index.ts';

export const tokens = operations('tokens', {});
