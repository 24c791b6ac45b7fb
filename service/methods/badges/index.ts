export { badgesOf, badgeWithId, presentBadge } from './badge.ts';
export { enrolBadge } from './enrol.ts';
export { badgeFactor, reportLost } from './factor.ts';
export * from './handlers.ts';
export { badgeLayoutHandlers } from './layouts.ts';
