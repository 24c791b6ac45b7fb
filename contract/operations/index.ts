import { operations } from '../core/index.ts';

export const server = operations('server', {});
