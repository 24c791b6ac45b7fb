export * from './company.ts';
export * from './handlers.ts';
