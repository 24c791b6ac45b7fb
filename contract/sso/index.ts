export * from './addresses.ts';
export * from './operations.ts';
export * from './visits.ts';
