export * from './application.ts';
export * from './operations.ts';
export * from './verification.ts';
