export * from './command.ts';
export * from './entry.ts';
export * from './operations.ts';
