import { accountChores } from '../accounts/index.ts';
import { destroyIdleTemplates } from '../biometrics/index.ts';
import { named, type Chore } from '../core/index.ts';
import { dropOldCounts } from '../dashboard/index.ts';
import { dropOldDelegations } from '../delegations/index.ts';
import { deviceChores } from '../devices/index.ts';
import { analyseFinishedDays, watchRegistrations } from '../epcs/index.ts';
import { dropOldPrompts } from '../factors/index.ts';
import { dropOldJobs } from '../jobs/index.ts';
import { dropOldLinks } from '../links/index.ts';
import { dropOldMessages } from '../messaging/index.ts';
import { dropOldScimLog } from '../scim/index.ts';
import { dropOldFailures } from '../sessions/index.ts';
import { dropFinishedSignOns, dropRetiredKeys } from '../sso/index.ts';
import { eraseLongDeleted } from '../users/index.ts';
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
