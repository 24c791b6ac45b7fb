// What the command may use of the service.
export { createApiKey } from './api-keys/index.ts';
export { findCompanyId } from './companies/index.ts';
export { commandActor, verifyChain, type Caller, type ChainVerdict } from './core/index.ts';
export * from './open.ts';
export { addSampleData } from './sample/index.ts';
export { createCompany } from './setup/index.ts';
