export * from './periods.ts';
export * from './price-list.ts';
export * from './standing.ts';
