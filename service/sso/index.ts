import { settingsIn, type ApplicationRow } from '../applications/index.ts';
import type { Chore, Handler, Reaction, WriteContext } from '../core/index.ts';
import type { SignInRules } from '../sessions/index.ts';
import { keyHandlers } from './keys.ts';
import { signOnHandlers } from './proceed.ts';
import { beginSignOn } from './sign-on.ts';
import { addressesOf, valueHandlers } from './values.ts';

export { dropRetiredKeys } from './keys.ts';
export { oidcProtocol } from './oidc/routes.ts';
export { checkSamlSettings, countOwnExpiring, countTheirsExpiring } from './saml/applications.ts';
export { samlProtocol } from './saml/routes.ts';
export { destinationOf } from './sign-on.ts';

export function ssoHandlers(rules: SignInRules): Handler[] {
  return [...valueHandlers, ...keyHandlers, ...signOnHandlers(rules)];
}

/** Where the launcher sends a browser. From the console, it goes by a link that signs the browser in. */
export async function browserAddressOf(
  context: WriteContext,
  application: ApplicationRow,
): Promise<string> {
  const settings = settingsIn(application);
  const homeUrl = settings.kind === 'oidc' ? settings.homeUrl : null;
  const url = homeUrl ?? (await addressesOf(context)).startUrlOf(application.id);
  const fromSessionId = context.actor.sessionId;
  if (context.request?.fromHostedPage || !fromSessionId) return url;
  return beginSignOn(context, application, { kind: 'handOver', url, fromSessionId });
}

/** Or activating it again would bring its tokens back to life. */
export const endSessionsOfDeactivated: Reaction = async ({ db }, { subject, changes }) => {
  if (subject && changes?.status?.after === 'inactive')
    await db.deleteFrom('sessions').where('applicationId', '=', subject.id).execute();
};

export const dropFinishedSignOns: Chore = async ({ db, now }) => {
  for (const table of ['signOns', 'oidcRecords', 'sessions'] as const)
    await db.deleteFrom(table).where('expiresAt', '<', now).execute();
};
