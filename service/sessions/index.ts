export * from './handlers.ts';
export { accessTokens, endSessionsAfterReset, endSessionsOf } from './session.ts';
