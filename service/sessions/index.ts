export {
  countFailureFrom,
  dropOldFailures,
  forgetFailuresFromAnywhere,
  networkOf,
  refuseIfAddressSpent,
} from './address-limit.ts';
export * from './handlers.ts';
export { prepareOwnSecret } from './passwords.ts';
export * from './ruling.ts';
export * from './session.ts';
export {
  accessTokens,
  browserSession,
  companyOfBrowser,
  issueLastingToken,
  startSession,
} from './tokens.ts';
export { consoleEntrance, recordSignIn, strangerAt } from './sign-in.ts';
export * from './steps.ts';
export { refusalForKnownPerson, settleAttempt } from './attempt.ts';
export * from './own-factors.ts';
export * from './stranger-requests.ts';
