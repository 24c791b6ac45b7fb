import type { Feature } from '#service/feature';
import { companyHandlers } from './handlers.ts';

export * from './company.ts';
export * from './handlers.ts';
export * from './hosting.ts';
export * from './days.ts';

export const companiesFeature: Feature = {
  tables: {
    companies: {
      rows: 'backup',
      laterColumns: [
        'status',
        'formerStatus',
        'deletedAt',
        'mspId',
        'customHost',
        'awaitedOwnerId',
        'allowsSignUp',
        'unreviewedSince',
      ],
    },
  },
  start: () => ({ handlers: companyHandlers }),
};
