export { badgeFactor } from './factor.ts';
export * from './handlers.ts';
