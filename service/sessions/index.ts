export {
  countFailureFrom,
  dropOldFailures,
  forgetFailuresFromAnywhere,
  refuseIfAddressSpent,
} from './address-limit.ts';
export * from './handlers.ts';
export { prepareOwnSecret } from './passwords.ts';
export * from './ruling.ts';
export {
  accessTokens,
  actorFor,
  endSession,
  endSessionsAfterReset,
  endSessionsOf,
  isIdleTooLong,
} from './session.ts';
export { recordSignIn, strangerAt } from './sign-in.ts';
export * from './steps.ts';
export { refusalForKnownPerson, settleAttempt } from './attempt.ts';
export * from './own-factors.ts';
export * from './stranger-requests.ts';
