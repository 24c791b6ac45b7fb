import { refusal } from '../../contract/core/index.ts';
import { isInLauncher, opensInBrowser } from '../../contract/launcher/index.ts';
import { samlAddressesOf } from '../../contract/sso/index.ts';
import {
  findApplication,
  isAssigned,
  settingsIn,
  type ApplicationRow,
} from '../applications/index.ts';
import { readCompany } from '../companies/index.ts';
import type { WriteContext } from '../core/index.ts';
import { delegatorsOf } from '../delegations/index.ts';
import { signedInUser } from '../users/index.ts';

/** Where a browser begins its sign-in to an OpenID Connect or SAML application. */
export type LaunchAddress = (context: WriteContext, application: ApplicationRow) => Promise<string>;

export const plainLaunchAddress: LaunchAddress = async (context, application) => {
  const settings = settingsIn(application);
  if (settings.kind === 'oidc' && settings.homeUrl) return settings.homeUrl;
  const { hostName } = await readCompany(context);
  return samlAddressesOf(context.address.url, hostName).startUrlOf(application.id);
};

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
