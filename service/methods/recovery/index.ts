export { fallbackFactor } from './codes.ts';
export * from './handlers.ts';
export * from './rescue.ts';
