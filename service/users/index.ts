export type * from './extensions.ts';
export * from './guards.ts';
export * from './handlers.ts';
export * from './list.ts';
export { clearFailedAttempts, countFailedAttempt } from './lockout.ts';
export { nameClashes, userNamed } from './names.ts';
export * from './save-user.ts';
export { eraseLongDeleted, setActive } from './status.ts';
export * from './user.ts';
