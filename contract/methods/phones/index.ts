export * from './operations.ts';
export * from './phone.ts';
