export * from './domains.ts';
export * from './operations.ts';
export * from './provider.ts';
export * from './auth-request.ts';
