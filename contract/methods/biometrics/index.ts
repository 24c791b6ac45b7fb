export * from './captures.ts';
export * from './operations.ts';
export * from './records.ts';
