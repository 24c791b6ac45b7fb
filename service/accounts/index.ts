import type { Chore, Handler, Runtime } from '../core/index.ts';
import type { Exportable } from '../exports/index.ts';
import { creationHandlers } from './create.ts';
import { editHandler } from './edit.ts';
import { customerExport, listHandlers } from './list.ts';
import { reporting } from './report.ts';
import { dropOldSignUps, signUpHandlers } from './sign-up.ts';
import { eraseLongDeletedCompany, statusHandlers } from './status.ts';
import { switchingHandlers } from './switching.ts';

export { accountReactions } from './create.ts';
export { switchTokens } from './switching.ts';

export const accountChores: Chore[] = [dropOldSignUps, eraseLongDeletedCompany];

/** It takes the runtime because a host reads across companies. */
export function hosting(runtime: Runtime): { handlers: Handler[]; exports: Exportable[] } {
  const report = reporting(runtime);
  return {
    handlers: [
      ...listHandlers(runtime),
      ...creationHandlers,
      editHandler,
      ...statusHandlers(runtime),
      ...report.handlers,
      ...switchingHandlers,
      ...signUpHandlers,
    ],
    exports: [customerExport(runtime), ...report.exports],
  };
}
