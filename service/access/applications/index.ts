export * from './application.ts';
export { isAssigned, leaveAllApplications, onlyAssigned } from './assignments.ts';
export { listCategories } from './categories.ts';
export { applicationEntrance, placed } from './entrance.ts';
export { applicationHandlers } from './handlers.ts';
export { applicationExports } from './list.ts';
export { genuineApplications, type SigningCheck } from './verify-auth.ts';
