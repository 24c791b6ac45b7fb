export * from './approvals.ts';
export * from './evidence.ts';
export * from './line.ts';
export * from './numbers.ts';
export * from './operations.ts';
export * from './prescriber.ts';
export * from './rules.ts';
