import { operations } from '../core/index.ts';

export const signInLog = operations('signInLog', {});
