export * from './user-columns.ts';
