export { badgeFactor } from './factor.ts';
export * from './handlers.ts';
export { badgeLayoutHandlers } from './layouts.ts';
