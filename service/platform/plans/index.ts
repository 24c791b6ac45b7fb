import type { Feature } from '#service/feature';

export * from './entitlements.ts';
export * from './price-list.ts';
export * from './subscription.ts';

export const plansFeature: Feature = {
  tables: { subscriptions: 'later', priceLists: 'later' },
};
