// oidc-provider's records, in the service's database. A grant's id is that of its session.
import { errors, type Adapter, type AdapterPayload } from 'oidc-provider';
import { suitsNativeApp } from '#contract/access/applications';
import { settingsOfKind, type ApplicationRow } from '#service/access/applications';
import { hashToken, upsert, type ReadContext } from '#service/platform/core';
import { findClient } from './client.ts';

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

  // An id is the token itself, so it is stored only as a hash.
  const hashOf = (id: string): string => hashToken(`${contextNow().companyId} ${model} ${id}`);
  return {
    ...keepsNothing,

    async upsert(id, { jti: _, ...payload }, expiresIn = 0) {
      const { db, now } = contextNow();
      const sessionId = model === 'Interaction' ? null : (payload.grantId ?? id);
      const row = { payload: JSON.stringify(payload), expiresAt: now + expiresIn * 1000 };
      await upsert(db, 'oidcRecords', ['idHash'], { idHash: hashOf(id), sessionId, ...row }).catch(
        async (error: unknown) => {
          // The session may have been ended while its tokens were being made.
          const session = db.selectFrom('sessions').select('id').where('id', '=', sessionId);
          if (!sessionId || (await session.executeTakeFirst())) throw error;
          throw new errors.InvalidGrant('session not found');
        },
      );
    },

    async find(id) {
      const { db, now } = contextNow();
      const row = await db
        .selectFrom('oidcRecords')
        .selectAll()
        .where('idHash', '=', hashOf(id))
        .where('expiresAt', '>', now)
        .executeTakeFirst();
      if (!row) return undefined;
      const consumed = row.consumedAt && { consumed: Math.floor(row.consumedAt / 1000) };
      return { ...(JSON.parse(row.payload) as AdapterPayload), jti: id, ...consumed };
    },

    async consume(id) {
      const { db, now } = contextNow();
      await db
        .updateTable('oidcRecords')
        .set({ consumedAt: now })
        .where('idHash', '=', hashOf(id))
        .where('consumedAt', 'is', null)
        .returning('idHash')
        // Of two requests that both found it unused, one wins.
        .executeTakeFirstOrThrow(() => new errors.InvalidGrant('already used'));
    },

    async destroy(id) {
      const { db } = contextNow();
      if (model === 'Grant') await db.deleteFrom('sessions').where('id', '=', id).execute();
      else await db.deleteFrom('oidcRecords').where('idHash', '=', hashOf(id)).execute();
    },

    async revokeByGrantId(grantId) {
      await contextNow().db.deleteFrom('oidcRecords').where('sessionId', '=', grantId).execute();
    },
  };
}
