export * from './handlers.ts';
export * from './key.ts';
export * from './standing.ts';
