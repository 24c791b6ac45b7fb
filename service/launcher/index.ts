import { launcher } from '../../contract/launcher/index.ts';
import { handle, type Handler } from '../core/index.ts';
import type { SignInRules } from '../sessions/index.ts';
import { signedInUser } from '../users/index.ts';
import { findForBrowser, type LaunchAddress } from './address.ts';
import { listEntries } from './list.ts';
import { openApplication } from './open.ts';
import { ownHandlers } from './own.ts';

export { plainLaunchAddress, type LaunchAddress } from './address.ts';
export { noteConfirmedFactor, noteSignInFactors } from './proofs.ts';
export { destroyVault } from './vault.ts';

export function launcherHandlers(rules: SignInRules, addressOf: LaunchAddress): Handler[] {
  return [
    handle(launcher.list, async (_, context) => ({
      rows: await listEntries(context, await signedInUser(context)),
    })),

    handle(launcher.address, async ({ applicationId }, context) => ({
      url: await addressOf(context, await findForBrowser(context, applicationId)),
    })),

    handle(launcher.open, (request, context) => openApplication(context, rules, request)),

    ...ownHandlers,
  ];
}
