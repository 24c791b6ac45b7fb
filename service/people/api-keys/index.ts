import type { Feature } from '#service/feature';
import { apiKeyExport, apiKeyHandlers } from './handlers.ts';
import { apiKeyAuthenticator, keysByRole } from './key.ts';

export * from './handlers.ts';
export * from './key.ts';

export const apiKeysFeature: Feature = {
  tables: {
    apiKeys: {
      rows: 'backup',
      laterColumns: ['hash', 'ending', 'revokedAt', 'ownerId', 'alsoKnownTo', 'lastUsedAt'],
      listed: { apiKeys: ['revokedAt', 'hash'] },
    },
  },
  personalTables: ['apiKeys'],
  roleHolders: [keysByRole],
  start: ({ rules }) => ({
    handlers: apiKeyHandlers(rules.decide),
    authenticators: [apiKeyAuthenticator(rules.decide)],
    exports: [apiKeyExport(rules.decide)],
  }),
};
