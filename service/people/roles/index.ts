export * from './handlers.ts';
export * from './role.ts';
