import type { Feature } from '#service/feature';
import { dropExpired, sealedColumn } from '#service/platform/core';
import { passkeyFactor } from './factor.ts';
import { passkeyHandlers } from './handlers.ts';

export const passkeysFeature: Feature = {
  tables: {
    passkeyCeremonies: 'none',
    passkeys: { rows: 'later', listed: { factors: [] } },
    passkeyRefusals: 'later',
  },
  personalTables: ['passkeys', 'passkeyCeremonies'],
  sealedColumns: [sealedColumn('passkeys', 'sealedKey', ['id'])],
  factors: { passkey: passkeyFactor },
  start: ({ rules }) => ({
    handlers: passkeyHandlers(rules),
    scheduledTasks: { oldSignIns: dropExpired('passkeyCeremonies') },
  }),
};
