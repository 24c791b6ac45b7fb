export { findApplication, type ApplicationRow } from './application.ts';
export { isAssigned, leaveAllApplications } from './assignments.ts';
export { applicationHandlers } from './handlers.ts';
export { applicationExports } from './list.ts';
export type { SigningCheck } from './verify-auth.ts';
