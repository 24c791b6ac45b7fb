export * from './handlers.ts';
export * from './import-directly.ts';
export * from './user-export.ts';
