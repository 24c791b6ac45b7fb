import type { Feature } from '#service/feature';
import { sealedColumn } from '#service/platform/core';
import { badgeFactor } from './factor.ts';
import { badgeHandlers } from './handlers.ts';
import { badgeLayoutHandlers } from './layouts.ts';
import { sampleBadges } from './sample.ts';

export { badgesOf, badgeWithId, presentBadge } from './badge.ts';
export { enrolBadge } from './enrol.ts';
export { reportLost } from './factor.ts';

export const badgesFeature: Feature = {
  tables: {
    badgeLayouts: 'backup',
    badges: { rows: 'later', listed: { badges: ['userId', 'status', 'expiresAt'] } },
    badgeForms: 'later',
  },
  personalTables: ['badges'],
  sealedColumns: [sealedColumn('badges', 'sealedCard', ['id'])],
  factors: { badge: badgeFactor },
  sample: sampleBadges,
  start: () => ({ handlers: [...badgeHandlers, ...badgeLayoutHandlers] }),
};
