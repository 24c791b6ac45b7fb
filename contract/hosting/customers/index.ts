export * from './customer.ts';
export * from './operations.ts';
export * from './sign-up.ts';
