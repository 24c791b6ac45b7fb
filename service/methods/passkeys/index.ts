export * from './factor.ts';
export * from './handlers.ts';
