import { launcher } from '#contract/access/launcher';
import { refusal } from '#contract/platform/core';
import { browserAddressOf } from '#service/access/sso';
import type { Feature } from '#service/feature';
import { signedInUser } from '#service/people/users';
import { handle, locksOwn, type Handler } from '#service/platform/core';
import type { SignInRules } from '#service/sign-in/decision';
import { findForBrowser } from './address.ts';
import { listEntries } from './list.ts';
import { openApplication } from './open.ts';
import { ownHandlers } from './own.ts';
import { sealedCredentials } from './vault.ts';

export { destroyVault } from './vault.ts';
export { withholdAfterReset } from './withholding.ts';

function launcherHandlers(rules: SignInRules): Handler[] {
  return [
    handle(launcher.list, async (_, context) => ({
      rows: await listEntries(context, await signedInUser(context)),
    })),

    handle(
      launcher.address,
      async ({ applicationId }, context) => {
        const application = await findForBrowser(context, applicationId);
        if (await rules.objectionHere?.(context, await signedInUser(context)))
          throw refusal('keptOutHere');
        return { url: await browserAddressOf(context, application) };
      },
      locksOwn,
    ),

    handle(launcher.open, (request, context) => openApplication(context, rules, request), locksOwn),

    ...ownHandlers(rules.factors),
  ];
}

export const launcherFeature: Feature = {
  tables: { storedCredentials: 'later', ownApplications: 'later' },
  personalTables: ['storedCredentials', 'ownApplications'],
  sealedColumns: [sealedCredentials],
  start: ({ rules }) => ({ handlers: launcherHandlers(rules) }),
};
