// oidc-provider's records, in the service's database. A grant's id is that of its session.
import { errors, type Adapter, type AdapterPayload } from 'oidc-provider';
import { suitsNativeApp } from '#contract/access/applications';
import { settingsOfKind, type ApplicationRow } from '#service/access/applications';
import {
  aboutPerson,
  defer,
  firstRow,
  hashToken,
  lookup,
  type ReadContext,
} from '#service/platform/core';
import { sessionWithId } from '#service/sign-in/sessions';
import { findClient } from './client.ts';
import { visits, type NewRecord } from './visit.ts';

const nothing = (): Promise<undefined> => Promise.resolve(undefined);

/** Also the provider's own sessions: Lanyard's is the only one, so every request comes to its page. */
const keepsNothing: Adapter = {
  ...{ upsert: nothing, find: nothing, findByUid: nothing, findByUserCode: nothing },
  ...{ consume: nothing, destroy: nothing, revokeByGrantId: nothing },
};

function metadataOf(application: ApplicationRow): AdapterPayload {
  const { redirectUris, isPublic, needsPkce } = settingsOfKind(application, 'oidc');
  const isWeb = (uri: string): boolean => (isPublic ? /^https:/ : /^https?:/).test(uri);
  const isNative = !redirectUris.every(isWeb) && redirectUris.every(suitsNativeApp);
  return {
    client_id: application.applicationKey,
    client_secret: isPublic ? undefined : application.secretHash,
    token_endpoint_auth_method: isPublic ? 'none' : 'client_secret_basic',
    application_type: isNative ? 'native' : 'web',
    redirect_uris: redirectUris,
    grant_types: ['authorization_code', 'refresh_token'],
    response_types: ['code'],
    require_auth_time: true,
    needsPkce: needsPkce || isPublic,
  };
}

/** An id is the token itself, so it is stored only as a hash. */
const hashOf = ({ companyId }: ReadContext, model: string, id: string): string =>
  hashToken(`${companyId} ${model} ${id}`);

const recordWithHash = lookup(
  (db, idHash, ago) =>
    db
      .selectFrom('oidcRecords')
      .select(['payload', 'consumedAt'])
      .where('idHash', '=', idHash)
      .where('expiresAt', '>', ago(0)),
  firstRow,
);

/** The library goes on from a code, a token or a finished sign-in to its grant and its account. */
function expectGrantOf(context: ReadContext, { grantId, accountId, result }: AdapterPayload): void {
  const { consent, login } = result ?? {};
  const [sessionId, userId] = [grantId ?? consent?.grantId, accountId ?? login?.accountId];
  if (!sessionId || !userId) return;
  const grant = recordWithHash.of(hashOf(context, 'Grant', sessionId));
  context.lookups.expect(grant, sessionWithId.of(sessionId), ...aboutPerson(userId));
}

export async function saveRecords({ db }: ReadContext, rows: NewRecord[]): Promise<void> {
  const saving = db
    .insertInto('oidcRecords')
    .values(rows)
    .onConflict((conflict) =>
      conflict.column('idHash').doUpdateSet((row) => ({
        payload: row.ref('excluded.payload'),
        expiresAt: row.ref('excluded.expiresAt'),
      })),
    );
  await defer(db, saving).catch(async (error: unknown) => {
    // The session may have been ended while its tokens were being made.
    const sessionId = rows[0]?.sessionId ?? null;
    const session = db.selectFrom('sessions').select('id').where('id', '=', sessionId);
    if (!sessionId || (await session.executeTakeFirst())) throw error;
    throw new errors.InvalidGrant('session not found');
  });
}

export function storeFor(contextNow: () => ReadContext, model: string): Adapter {
  if (model === 'Session') return keepsNothing;
  if (model === 'Client') {
    return {
      ...keepsNothing,
      async find(clientId) {
        const application = await findClient(contextNow(), clientId);
        return application && metadataOf(application);
      },
    };
  }

  return {
    ...keepsNothing,

    async upsert(id, { jti: _, ...payload }, expiresIn = 0) {
      const context = contextNow();
      const row = {
        idHash: hashOf(context, model, id),
        sessionId: model === 'Interaction' ? null : (payload.grantId ?? id),
        payload: JSON.stringify(payload),
        expiresAt: context.now + expiresIn * 1000,
      };
      const unsaved = model.endsWith('Token') && visits.getStore()?.unsavedTokens;
      if (unsaved) unsaved.push(row);
      else await saveRecords(context, [row]);
    },

    async find(id) {
      const context = contextNow();
      const row = await recordWithHash(context, hashOf(context, model, id));
      if (!row) return undefined;
      const payload = JSON.parse(row.payload) as AdapterPayload;
      expectGrantOf(context, payload);
      const consumed = row.consumedAt && { consumed: Math.floor(row.consumedAt / 1000) };
      return { ...payload, jti: id, ...consumed };
    },

    async consume(id) {
      const { db, now } = contextNow();
      await db
        .updateTable('oidcRecords')
        .set({ consumedAt: now })
        .where('idHash', '=', hashOf(contextNow(), model, id))
        .where('consumedAt', 'is', null)
        .returning('idHash')
        // Of two requests that both found it unused, one wins.
        .executeTakeFirstOrThrow(() => new errors.InvalidGrant('already used'));
    },

    async destroy(id) {
      const { db } = contextNow();
      if (model === 'Grant') await db.deleteFrom('sessions').where('id', '=', id).execute();
      else
        await db
          .deleteFrom('oidcRecords')
          .where('idHash', '=', hashOf(contextNow(), model, id))
          .execute();
    },

    async revokeByGrantId(grantId) {
      await contextNow().db.deleteFrom('oidcRecords').where('sessionId', '=', grantId).execute();
    },
  };
}
