import type { Feature } from '#service/feature';
import { eraseLongDeleted } from '#service/people/users';
import { accessTokens } from '#service/sign-in/sessions';
import { creationHandlers } from './create.ts';
import { editHandler } from './edit.ts';
import { customerExport, listHandlers } from './list.ts';
import { reportExports, reportHandlers } from './report.ts';
import { dropOldSignUps, signUpHandlers } from './sign-up.ts';
import { eraseLongDeletedCompany, statusHandlers } from './status.ts';
import { switchingHandlers, switchTokens } from './switching.ts';

export { customerReactions } from './create.ts';

export const customersFeature: Feature = {
  tables: { switches: 'none', signUps: 'later' },
  start: ({ runtime, rules, users }) => ({
    handlers: [
      ...listHandlers,
      ...creationHandlers,
      editHandler,
      ...statusHandlers,
      ...reportHandlers,
      ...switchingHandlers,
      ...signUpHandlers,
    ],
    authenticators: [switchTokens(runtime, accessTokens(rules))],
    exports: [customerExport, ...reportExports],
    scheduledTasks: {
      deletedCustomers: [dropOldSignUps, eraseLongDeletedCompany(eraseLongDeleted(users))],
    },
  }),
};
