export * from './application.ts';
export * from './categories.ts';
export * from './kinds/index.ts';
export * from './operations.ts';
export * from './verification.ts';
