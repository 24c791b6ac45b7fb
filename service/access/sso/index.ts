import { sql } from 'kysely';
import { paths } from '#contract/platform/core';
import {
  findApplication,
  onlyAssigned,
  settingsIn,
  type ApplicationRow,
} from '#service/access/applications';
import type { Feature } from '#service/feature';
import {
  dropExpired,
  sealedColumn,
  type Reaction,
  type WriteContext,
} from '#service/platform/core';
import { dropRetiredKeys, keyHandlers } from './keys.ts';
import { oidcProtocol } from './oidc/routes.ts';
import { signOnHandlers } from './proceed.ts';
import { countOwnExpiring, countTheirsExpiring } from './saml/applications.ts';
import { samlProtocol } from './saml/routes.ts';
import { beginSignOn } from './sign-on.ts';
import { browserHandlers } from './sign-out.ts';
import { addressesOf, valueHandlers } from './values.ts';

export { objectionOfApplication } from './access.ts';
export { keysFor } from './keys.ts';
export { checkSamlSettings } from './saml/applications.ts';
export { namedEntryPoint } from './entry-point.ts';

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
export const endSessionsWithoutAccess: Reaction = async (context, record, alike = [record]) => {
  // The records of one write are all about one application.
  if (record !== alike[0]) return;
  const [{ db }, { subject, detail }] = [context, record];
  const application = await findApplication(context, String(detail?.applicationId ?? subject?.id));
  const entitled = onlyAssigned(context, application, db.selectFrom('users'))
    .select('id')
    .where(sql<boolean>`users.id = coalesce(sessions.acting_for_id, sessions.user_id)`);
  const all = db.deleteFrom('sessions').where('applicationId', '=', application.id);
  const lost = all.where((row) => row.not(row.exists(entitled)));
  await (application.status === 'active' ? lost : all).execute();
};

export const ssoFeature: Feature = {
  tables: { signOns: 'none', oidcRecords: 'none', signingKeys: 'later' },
  personalTables: ['signOns', 'oidcRecords'],
  sealedColumns: [sealedColumn('signingKeys', 'sealedKey', ['id'])],
  start: ({ rules }) => ({
    handlers: [...valueHandlers, ...keyHandlers, ...browserHandlers, ...signOnHandlers(rules)],
    protocols: [oidcProtocol(rules), samlProtocol(rules)],
    scheduledTasks: {
      oldSignIns: (['signOns', 'oidcRecords', 'sessions'] as const).map(dropExpired),
      retiredKeys: dropRetiredKeys,
    },
    attention: [
      {
        position: 110,
        kind: 'ownCertificate',
        permission: 'applications.edit',
        link: paths.signingKeys,
        count: countOwnExpiring,
      },
      {
        position: 120,
        kind: 'applicationCertificates',
        permission: 'applications.edit',
        link: `${paths.applications}?kind=saml`,
        count: countTheirsExpiring,
      },
    ],
  }),
};
