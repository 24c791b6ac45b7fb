export * from './files.ts';
export * from './handlers.ts';
