export * from './company.ts';
export * from './handlers.ts';
export * from './hosting.ts';
export * from './days.ts';
