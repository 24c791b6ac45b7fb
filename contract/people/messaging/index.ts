export * from './operations.ts';
export * from './providers.ts';
export * from './templates.ts';
