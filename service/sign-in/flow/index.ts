export {
  countFailureFrom,
  dropOldFailures,
  forgetFailuresFrom,
  forgetFailuresFromAnywhere,
  hasFailedFrom,
  isSlowed,
  refuseIfAddressSpent,
  unknownTarget,
} from './address-limit.ts';
export * from './answer.ts';
export { isPaused, pausesOf, refusalForKnownPerson, settleAttempt } from './attempt.ts';
export { demandOn, refusalAt, whereabouts, type Entrance } from './entrance.ts';
export { forgetWeakProofs } from './fresh-factor.ts';
export * from './handlers.ts';
export * from './own-factors.ts';
export { prepareOwnSecret } from './passwords.ts';
export { approvedStations, isFamiliar, originOf, sites } from './places.ts';
export * from './prospects.ts';
export { consoleEntrance, recordSignIn, strangerAt } from './sign-in.ts';
export { advance, beginAt, enrollerAt, promptAt, remainingAt, sendPrompt } from './steps.ts';
export * from './stranger-requests.ts';
