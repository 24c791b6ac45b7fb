import type { Feature } from '#service/feature';
import { fallbackFactor } from './codes.ts';
import { recoveryHandlers } from './handlers.ts';

export * from './rescue.ts';

export const recoveryFeature: Feature = {
  tables: { fallbackCodes: { rows: 'later', listed: { codes: [] } }, rescues: 'later' },
  personalTables: ['fallbackCodes'],
  factors: {
    temporaryCode: fallbackFactor('temporaryCode'),
    recoveryCode: fallbackFactor('recoveryCode'),
  },
  start: () => ({ handlers: recoveryHandlers }),
};
