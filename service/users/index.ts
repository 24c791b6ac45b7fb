export * from './handlers.ts';
export * from './lockout.ts';
export * from './save-user.ts';
export * from './user.ts';
