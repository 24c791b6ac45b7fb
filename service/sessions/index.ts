export { countFailureFrom, dropOldFailures, refuseIfAddressSpent } from './address-limit.ts';
export * from './handlers.ts';
export { prepareOwnSecret } from './passwords.ts';
export * from './ruling.ts';
export {
  accessTokens,
  actorFor,
  endSession,
  endSessionsAfterReset,
  endSessionsOf,
} from './session.ts';
export { recordSignIn, strangerAt } from './sign-in.ts';
export * from './steps.ts';
