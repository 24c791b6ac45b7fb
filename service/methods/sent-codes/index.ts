export * from './address-change.ts';
export * from './addresses.ts';
export * from './codes.ts';
export * from './factor.ts';
