import { operations } from '../core/index.ts';

export const applications = operations('applications', {});
