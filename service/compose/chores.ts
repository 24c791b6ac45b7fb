import { dropOldDelegations } from '#service/access/delegations';
import { dropFinishedSignOns, dropRetiredKeys } from '#service/access/sso';
import { analyseFinishedDays, watchRegistrations } from '#service/epcs';
import { accountChores } from '#service/hosting/customers';
import { destroyIdleTemplates } from '#service/methods/biometrics';
import { dropOldLinks } from '#service/methods/mailed-links';
import { dropOldMessages } from '#service/people/messaging';
import { eraseLongDeleted } from '#service/people/users';
import { named, type Chore } from '#service/platform/core';
import { dropOldJobs } from '#service/platform/jobs';
import { dropOldPrompts } from '#service/sign-in/factors';
import { dropOldFailures } from '#service/sign-in/flow';
import { dropOldCounts } from '#service/support/dashboard';
import { deviceChores } from '#service/sync/devices';
import { dropOldScimLog } from '#service/sync/scim';
import { userExtensions } from './people.ts';

/** Each name has its words under `tasks.names`. */
export const choresWith = (backUp: Chore): Chore[] =>
  named({
    oldJobs: dropOldJobs,
    oldSignIns: [dropOldPrompts, dropOldFailures, dropFinishedSignOns],
    oldMessages: [dropOldMessages, dropOldLinks],
    retiredKeys: dropRetiredKeys,
    oldCounts: dropOldCounts,
    oldScimLog: dropOldScimLog,
    oldDelegations: dropOldDelegations,
    idleTemplates: destroyIdleTemplates,
    devices: deviceChores,
    registrations: watchRegistrations,
    dailyAnalysis: analyseFinishedDays,
    deletedCustomers: accountChores,
    deletedPeople: eraseLongDeleted(userExtensions),
    backup: backUp,
  });
