export * from './matchers/index.ts';
export * from './parts.ts';
export * from './protocol.ts';
