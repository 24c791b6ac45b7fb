import { isInLauncher, opensInBrowser } from '#contract/access/launcher';
import { refusal } from '#contract/platform/core';
import {
  findApplication,
  isAssigned,
  settingsIn,
  type ApplicationRow,
} from '#service/access/applications';
import { delegatorsOf } from '#service/access/delegations';
import { signedInUser } from '#service/people/users';
import type { WriteContext } from '#service/platform/core';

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
