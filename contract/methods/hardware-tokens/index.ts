export * from './operations.ts';
export * from './token.ts';
