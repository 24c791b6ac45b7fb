export { recordCallerProof } from './caller-proof.ts';
export type * from './extensions.ts';
export * from './guards.ts';
export * from './handlers.ts';
export * from './leavers.ts';
export * from './list.ts';
export { clearFailedAttempts, countFailedAttempt, unlocked } from './lockout.ts';
export * from './make-way.ts';
export { nameClashes, refuseIfTaken, userNamed } from './names.ts';
export {
  byImport,
  deletedByName,
  isSamePerson,
  recordRemoval,
  removalsBy,
  removerOf,
} from './removals.ts';
export * from './save-user.ts';
export { countSeats, seatGiver } from './seats.ts';
export * from './sources.ts';
export { eraseLongDeleted, setActive } from './status.ts';
export * from './user.ts';
export * from './duties.ts';
