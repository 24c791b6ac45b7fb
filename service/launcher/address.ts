import { refusal } from '../../contract/core/index.ts';
import { isInLauncher, opensInBrowser } from '../../contract/launcher/index.ts';
import {
  findApplication,
  isAssigned,
  settingsIn,
  type ApplicationRow,
} from '../applications/index.ts';
import type { WriteContext } from '../core/index.ts';
import { delegatorsOf } from '../delegations/index.ts';
import { signedInUser } from '../users/index.ts';

/** The sign-in that follows applies the policy, and writes the record. */
export async function findForBrowser(context: WriteContext, id: string): Promise<ApplicationRow> {
  const user = await signedInUser(context);
  const row = await findApplication(context, id);
  const named = { application: row.name };
  if (!(await isAssigned(context, row, user)) && !(await delegatorsOf(context, user, row))[0])
    throw refusal('launchNotAssigned', named);
  if (row.status !== 'active') throw refusal('applicationInactive', named);
  if (!opensInBrowser(row.kind) || !isInLauncher(settingsIn(row)))
    throw refusal('applicationOfOtherKind', named);
  return row;
}
