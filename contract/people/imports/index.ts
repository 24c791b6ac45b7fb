export * from './operations.ts';
export * from './user-columns.ts';
