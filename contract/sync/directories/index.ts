export * from './connection.ts';
export * from './directory.ts';
export * from './operations.ts';
