export * from './cards.ts';
export * from './invoice.ts';
export * from './money.ts';
export * from './operations.ts';
export * from './pricing.ts';
export * from './seller.ts';
export * from './test-cards.ts';
export * from './views.ts';
