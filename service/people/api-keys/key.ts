import { randomUUID } from 'node:crypto';
import { keyWorks } from '#contract/people/api-keys';
import { refusal } from '#contract/platform/core';
import { findGrantableRole, type RoleHolders } from '#service/people/roles';
import { subjectOf, type UserHook } from '#service/people/users';
import {
  anonymous,
  hashToken,
  inPassing,
  lookupInAnyCompany,
  minutes,
  newToken,
  type Authenticator,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import { standingOfKey, type Decide } from './standing.ts';

export interface ApiKeyRow {
  id: string;
  hash: string;
  name: string;
  ending: string;
  roleId: number;
  createdBy: string;
  /** Its maker, or whoever took it over. Null for a key from the command. */
  ownerId: string | null;
  /** The names of former owners who have seen its present secret. */
  alsoKnownTo: string | null;
  createdAt: number;
  lastUsedAt: number | null;
  revokedAt: number | null;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    apiKeys: ApiKeyRow;
  }
}

const prefix = 'lyd_key_';

export function newKeySecret(): { key: string; hash: string; ending: string } {
  const key = newToken(prefix);
  return { key, hash: hashToken(key), ending: key.slice(-4) };
}

export const unrevokedKeys = ({ db }: ReadContext) =>
  db.selectFrom('apiKeys').where('revokedAt', 'is', null);

/** Returns the key itself, which is never available again. */
export async function createApiKey(
  context: WriteContext,
  options: { roleId: number; name?: string | undefined },
): Promise<string> {
  const role = await findGrantableRole(context, options.roleId);
  const { key, hash, ending } = newKeySecret();
  const row = {
    id: randomUUID(),
    hash,
    name: options.name ?? `API key …${ending}`,
    ending,
    roleId: role.id,
    createdBy: context.actor.name,
    ownerId: context.actor.id,
    createdAt: context.now,
  };
  await context.db.insertInto('apiKeys').values(row).execute();
  context.audit({ event: 'apiKeyCreated', subject: row, detail: { role: role.name } });
  return key;
}

const keysWithHash = lookupInAnyCompany((db, hash) =>
  db.selectFrom('apiKeys').selectAll().where('hash', '=', hash),
);

export const apiKeyAuthenticator = (decide: Decide): Authenticator => ({
  prefix,
  actorKind: 'apiKey',

  async find(runtime, token, _, request) {
    const [key] = await keysWithHash(runtime, hashToken(token), request?.lookups);
    // A script has no session that could have expired, so it gets the message about keys.
    if (key?.revokedAt !== null) throw refusal('credentialMissing');

    const { companyId, id, name, lastUsedAt } = key;
    const context = runtime.read({ companyId, actor: anonymous }, request?.lookups);
    const { state, permissions } = await standingOfKey(context, decide, key);
    if (!keyWorks(state)) throw refusal('apiKeyStopped');
    // Not at every call, which would make each read wait for the disk.
    if ((lastUsedAt ?? 0) < context.now - minutes(1))
      await inPassing(
        context.db
          .updateTable('apiKeys')
          .set({ lastUsedAt: context.now })
          .where('id', '=', id)
          .execute(),
      );
    return { companyId, actor: { kind: 'apiKey', id, name, permissions } };
  },

  async permissionsOf(context, id) {
    const key = await unrevokedKeys(context).selectAll().where('id', '=', id).executeTakeFirst();
    return key ? (await standingOfKey(context, decide, key)).permissions : [];
  },
});

export const keysByRole: RoleHolders = (context) =>
  unrevokedKeys(context)
    .select((from) => ['roleId', from.fn.countAll<number>().as('count')])
    .groupBy('roleId')
    .execute();

/** Whoever made a key has seen it, and could go on using it after they have left. */
export const revokeKeysMadeBy: UserHook = async ({ db, now, audit }, user) => {
  const revoked = await db
    .updateTable('apiKeys')
    .set({ revokedAt: now })
    .where('ownerId', '=', user.id)
    .where('revokedAt', 'is', null)
    .returning(['id', 'name'])
    .execute();
  for (const subject of revoked)
    audit({ event: 'apiKeyRevoked', subject, detail: { madeBy: subjectOf(user).name } });
};
