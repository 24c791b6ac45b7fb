export * from './application.ts';
export { isAssigned, leaveAllApplications } from './assignments.ts';
export { listCategories } from './categories.ts';
export { applicationEntrance } from './entrance.ts';
export { applicationHandlers } from './handlers.ts';
export { applicationExports } from './list.ts';
export type { SigningCheck } from './verify-auth.ts';
