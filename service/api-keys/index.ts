export * from './handlers.ts';
export * from './key.ts';
