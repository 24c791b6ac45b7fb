export * from './handlers.ts';
export { accessTokens, endSessionsAfterReset } from './session.ts';
