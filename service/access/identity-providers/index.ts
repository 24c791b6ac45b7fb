import type { Feature } from '#service/feature';
import { dropExpired, sealedColumn } from '#service/platform/core';
import { domainHandlers } from './domains.ts';
import { providerFactor } from './factor.ts';
import { linkHandlers } from './link-handlers.ts';
import { providerHandlers } from './provider-handlers.ts';
import { providerRoutes } from './routes.ts';
import { authRequestHandlers } from './auth-request-handlers.ts';

export const identityProvidersFeature: Feature = {
  tables: {
    providerTrips: 'none',
    identityLinks: { rows: 'later', listed: { factors: [] } },
    identityProviders: 'later',
    domains: 'later',
  },
  personalTables: ['providerTrips', 'identityLinks'],
  sealedColumns: [
    sealedColumn('identityProviders', 'sealedSecret', ['id']),
    sealedColumn('providerTrips', 'sealedVerifier', ['stateHash']),
  ],
  factors: { provider: providerFactor },
  start: ({ rules }) => ({
    handlers: [
      ...domainHandlers,
      ...providerHandlers,
      ...authRequestHandlers,
      ...linkHandlers(rules),
    ],
    scheduledTasks: { oldSignIns: dropExpired('providerTrips') },
    protocols: [providerRoutes],
  }),
};
