import type { Feature } from '#service/feature';

export * from './decision.ts';
export { enrolmentOffer, mayEnrol, needsVouching } from './enrolment-offer.ts';
export { factorHistoryReactions, noteFactorOwed, noteMayEnrol } from './factor-history.ts';
export * from './factors-asked.ts';
export * from './ruling.ts';

export const decisionFeature: Feature = {
  tables: { factorHistory: 'later' },
  personalTables: ['factorHistory'],
};
