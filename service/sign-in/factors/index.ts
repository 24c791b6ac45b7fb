export * from './administrators.ts';
export * from './caller-check.ts';
export * from './factor.ts';
export * from './flows.ts';
export * from './handlers.ts';
export * from './known-secrets.ts';
export * from './prompts.ts';
