export * from './backups.ts';
export type * from './declaration.ts';
export type * from './embedded-service.ts';
export * from './operations.ts';
export * from './state.ts';
export * from './updates.ts';
