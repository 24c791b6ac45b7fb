import type { Feature } from '#service/feature';
import { dropOldFailures } from './address-limit.ts';
import { signInHandlers } from './handlers.ts';
import { approvedStations, knownSites } from './places.ts';

export {
  countFailureFrom,
  forgetFailuresFrom,
  forgetFailuresFromAnywhere,
  hasFailedFrom,
  isSlowed,
  refuseIfAddressSpent,
} from './address-limit.ts';
export * from './answer.ts';
export { isPaused, pausesOf, refusalForKnownPerson, settleAttempt } from './attempt.ts';
export { demandOn, refusalAt, whereabouts, type EntryPoint } from './entry-point.ts';
export { forgetWeakProofs, isStrongestProof } from './fresh-factor.ts';
export * from './own-factors.ts';
export { prepareOwnSecret } from './passwords.ts';
export { isFamiliar } from './places.ts';
export * from './prospects.ts';
export {
  consoleEntryPoint,
  entryPointOf,
  writeInFlow,
  recordSignIn,
  staleSecretStep,
  strangerAt,
} from './sign-in.ts';
export { advance, beginAt, enrollerAt, promptAt, remainingAt } from './steps.ts';
export * from './stranger-requests.ts';

export const flowFeature: Feature = {
  tables: { failedTries: 'later', familiarPlaces: 'later' },
  personalTables: ['failedTries', 'familiarPlaces'],
  start: ({ rules }) => ({
    handlers: signInHandlers(rules),
    knownCallers: [approvedStations, knownSites()],
    scheduledTasks: { oldSignIns: dropOldFailures },
  }),
};
