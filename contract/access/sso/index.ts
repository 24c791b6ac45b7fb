export * from './addresses.ts';
export * from './operations.ts';
export * from './sign-ons.ts';
