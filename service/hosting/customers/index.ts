import type { Chore, Handler } from '#service/platform/core';
import type { Exportable } from '#service/platform/exports';
import { creationHandlers } from './create.ts';
import { editHandler } from './edit.ts';
import { customerExport, listHandlers } from './list.ts';
import { reportExports, reportHandlers } from './report.ts';
import { dropOldSignUps, signUpHandlers } from './sign-up.ts';
import { eraseLongDeletedCompany, statusHandlers } from './status.ts';
import { switchingHandlers } from './switching.ts';

export { accountReactions } from './create.ts';
export { switchTokens } from './switching.ts';

export const accountChores: Chore[] = [dropOldSignUps, eraseLongDeletedCompany];

export const accountExports: Exportable[] = [customerExport, ...reportExports];

export const accountHandlers: Handler[] = [
  ...listHandlers,
  ...creationHandlers,
  editHandler,
  ...statusHandlers,
  ...reportHandlers,
  ...switchingHandlers,
  ...signUpHandlers,
];
