import type { Feature } from '#service/feature';
import { userHandlers } from './handlers.ts';
import { peopleByRole } from './list.ts';
import { offboardingWorker } from './offboarding.ts';
import { eraseLongDeleted } from './status.ts';

export { recordCallerProof } from './caller-proof.ts';
export * from './counts.ts';
export type * from './extensions.ts';
export * from './guards.ts';
export * from './leavers.ts';
export * from './list.ts';
export { clearFailedAttempts, countFailedAttempt, unlocked } from './lockout.ts';
export * from './make-way.ts';
export { expectUserNamed, nameClashes, refuseIfTaken, userNamed } from './names.ts';
export {
  byImport,
  deletedByName,
  isSamePerson,
  recordRemoval,
  recordRemovals,
  removalsBy,
  removerOf,
} from './removals.ts';
export * from './save-user.ts';
export { countSeats, seatGiver } from './seats.ts';
export * from './sources.ts';
export { eraseLongDeleted } from './status.ts';
export * from './user.ts';
export * from './duties.ts';

export const usersFeature: Feature = {
  tables: {
    callerProofs: 'none',
    // The backups' people.ts has the rest.
    users: { rows: 'backup', laterColumns: ['status', 'lockedUntil', 'lockReason', 'duties'] },
    userMarks: 'counted',
    userAliases: 'backup',
    userRemovals: 'later',
    wrongAnswers: 'later',
    userSources: 'later',
    offboardings: 'later',
  },
  personalTables: ['users', 'wrongAnswers', 'callerProofs', 'userRemovals', 'offboardings'],
  roleHolders: [peopleByRole],
  start: ({ users }) => ({
    handlers: userHandlers(users),
    workers: { offboarding: offboardingWorker(users) },
    scheduledTasks: { deletedPeople: eraseLongDeleted(users) },
  }),
};
