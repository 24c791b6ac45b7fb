import { paths } from '#contract/platform/core';
import type { Feature } from '#service/feature';
import { countOpenAlerts } from './alerts.ts';
import { alertExport, alertHandlers } from './handlers.ts';

export {
  alertsThatAre,
  closeAlert,
  closeUnlockRequests,
  closingAlerts,
  forgetAlertsAbout,
  isAlertOpen,
  raiseAlert,
  storeAlert,
} from './alerts.ts';
export * from './reactions.ts';

export const alertsFeature: Feature = {
  tables: { alerts: 'later' },
  personalTables: ['alerts'],
  start: () => ({
    handlers: alertHandlers,
    exports: [alertExport],
    attention: [
      {
        position: 20,
        kind: 'alerts',
        permission: 'security.view',
        link: paths.security,
        count: countOpenAlerts,
      },
    ],
  }),
};
