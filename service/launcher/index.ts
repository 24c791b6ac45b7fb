import { launcher } from '../../contract/launcher/index.ts';
import { handle, type Handler } from '../core/index.ts';
import type { SignInRules } from '../sessions/index.ts';
import { browserAddressOf } from '../sso/index.ts';
import { signedInUser } from '../users/index.ts';
import { findForBrowser } from './address.ts';
import { listEntries } from './list.ts';
import { openApplication } from './open.ts';
import { ownHandlers } from './own.ts';

export { destroyVault } from './vault.ts';

export function launcherHandlers(rules: SignInRules): Handler[] {
  return [
    handle(launcher.list, async (_, context) => ({
      rows: await listEntries(context, await signedInUser(context)),
    })),

    handle(launcher.address, async ({ applicationId }, context) => ({
      url: await browserAddressOf(context, await findForBrowser(context, applicationId)),
    })),

    handle(launcher.open, (request, context) => openApplication(context, rules, request)),

    ...ownHandlers,
  ];
}
