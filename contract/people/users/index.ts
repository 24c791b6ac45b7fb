export * from './operations.ts';
export * from './user.ts';
