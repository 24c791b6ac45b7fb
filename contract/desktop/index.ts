export type * from './embedded-service.ts';
export * from './operations.ts';
export * from './state.ts';
