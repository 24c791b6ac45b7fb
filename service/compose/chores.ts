import { accountChores } from '../accounts/index.ts';
import { destroyIdleTemplates } from '../biometrics/index.ts';
import type { Chore } from '../core/index.ts';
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

export const choresWith = (backUp: Chore): Chore[] => [
  dropOldJobs,
  dropOldPrompts,
  dropOldFailures,
  dropOldMessages,
  dropOldLinks,
  dropFinishedSignOns,
  dropRetiredKeys,
  dropOldCounts,
  dropOldScimLog,
  dropOldDelegations,
  destroyIdleTemplates,
  ...deviceChores,
  watchRegistrations,
  analyseFinishedDays,
  ...accountChores,
  eraseLongDeleted(userExtensions),
  backUp,
];
