export * from './entitlements.ts';
export * from './price-list.ts';
export * from './subscription.ts';
