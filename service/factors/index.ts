export * from './factor.ts';
export * from './flows.ts';
export * from './handlers.ts';
export * from './known-secrets.ts';
