import type { Feature } from '#service/feature';
import { applicationHandlers } from './handlers.ts';
import { applicationExports } from './list.ts';
import { genuineApplications } from './verify-auth.ts';

export * from './application.ts';
export { isAssigned, leaveAllApplications, onlyAssigned } from './assignments.ts';
export { listCategories } from './categories.ts';
export { applicationEntryPoint, placed } from './entry-point.ts';
export { type SigningCheck } from './verify-auth.ts';

export const applicationsFeature: Feature = {
  tables: {
    applications: {
      rows: 'backup',
      laterColumns: ['secretHash', 'secretEnding', 'secretSetAt', 'settings'],
      listed: { applications: ['secretHash', 'status'] },
    },
    applicationPeople: { rows: 'both', listed: { memberships: [] } },
    applicationGroups: { rows: 'both', listed: { applications: [] } },
    applicationCategories: 'backup',
    applicationIcons: 'backup',
  },
  start: ({ rules, signingCheck }) => ({
    handlers: applicationHandlers(rules, signingCheck),
    exports: applicationExports,
    knownCallers: [genuineApplications],
  }),
};
