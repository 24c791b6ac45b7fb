import { sql } from 'kysely';
import {
  findApplication,
  onlyAssigned,
  settingsIn,
  type ApplicationRow,
} from '#service/access/applications';
import type { Chore, Handler, Reaction, WriteContext } from '#service/platform/core';
import type { SignInRules } from '#service/sign-in/decision';
import { keyHandlers } from './keys.ts';
import { signOnHandlers } from './proceed.ts';
import { beginSignOn } from './sign-on.ts';
import { browserHandlers } from './sign-out.ts';
import { addressesOf, valueHandlers } from './values.ts';

export { objectionOfApplication } from './access.ts';
export { dropRetiredKeys, keysFor } from './keys.ts';
export { oidcProtocol } from './oidc/routes.ts';
export { checkSamlSettings, countOwnExpiring, countTheirsExpiring } from './saml/applications.ts';
export { samlProtocol } from './saml/routes.ts';
export { destinationOf } from './sign-on.ts';

export function ssoHandlers(rules: SignInRules): Handler[] {
  return [...valueHandlers, ...keyHandlers, ...browserHandlers, ...signOnHandlers(rules)];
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

/** Or giving it back would bring their tokens back to life. */
export const endSessionsWithoutAccess: Reaction = async (context, { subject, detail }) => {
  const { db } = context;
  const application = await findApplication(context, String(detail?.applicationId ?? subject?.id));
  const entitled = onlyAssigned(context, application, db.selectFrom('users'))
    .select('id')
    .where(sql<boolean>`users.id = coalesce(sessions.acting_for_id, sessions.user_id)`);
  const all = db.deleteFrom('sessions').where('applicationId', '=', application.id);
  const lost = all.where((row) => row.not(row.exists(entitled)));
  await (application.status === 'active' ? lost : all).execute();
};

export const dropFinishedSignOns: Chore = async ({ db, now }) => {
  for (const table of ['signOns', 'oidcRecords', 'sessions'] as const)
    await db.deleteFrom(table).where('expiresAt', '<', now).execute();
};
