import { randomUUID } from 'node:crypto';
import { refusal, type Permission } from '../../contract/core/index.ts';
import {
  anonymous,
  hashToken,
  minutes,
  newToken,
  unlessFull,
  type Authenticator,
  type ReadContext,
  type WriteContext,
} from '../core/index.ts';
import { findGrantableRole, readRoles, roleIn, type RoleHolders } from '../roles/index.ts';
import { subjectOf, type UserHook } from '../users/index.ts';

export interface ApiKeyRow {
  id: string;
  hash: string;
  name: string;
  ending: string;
  roleId: number;
  createdBy: string;
  /** Null for a key from the command. */
  creatorId: string | null;
  createdAt: number;
  lastUsedAt: number | null;
  revokedAt: number | null;
}

declare module '../core/database/tables.ts' {
  interface CompanyTables {
    apiKeys: ApiKeyRow;
  }
}

const prefix = 'lyd_key_';

export const workingKeys = ({ db }: ReadContext) =>
  db.selectFrom('apiKeys').where('revokedAt', 'is', null);

/** Returns the key itself, which is never available again. */
export async function createApiKey(
  context: WriteContext,
  options: { roleId: number; name?: string | undefined },
): Promise<string> {
  const role = await findGrantableRole(context, options.roleId);
  const key = newToken(prefix);
  const ending = key.slice(-4);
  const row = {
    id: randomUUID(),
    hash: hashToken(key),
    name: options.name ?? `API key …${ending}`,
    ending,
    roleId: role.id,
    createdBy: context.actor.name,
    creatorId: context.actor.id,
    createdAt: context.now,
  };
  await context.db.insertInto('apiKeys').values(row).execute();
  context.audit({ event: 'apiKeyCreated', subject: row, detail: { role: role.name } });
  return key;
}

async function permissionsOfRole(
  context: ReadContext,
  roleId: number,
): Promise<readonly Permission[]> {
  return roleIn(await readRoles(context), roleId).permissions;
}

export const apiKeyAuthenticator: Authenticator = {
  prefix,
  actorKind: 'apiKey',

  async find(runtime, token) {
    const key = await runtime.installation
      .selectFrom('apiKeys')
      .selectAll()
      .where('hash', '=', hashToken(token))
      .executeTakeFirst();
    // A script has no session that could have expired, so it gets the message about keys.
    if (key?.revokedAt !== null) throw refusal('credentialMissing');

    const { companyId, id, name, roleId, lastUsedAt } = key;
    const context = runtime.read({ companyId, actor: anonymous });
    // Not at every call, which would make each read wait for the disk.
    if ((lastUsedAt ?? 0) < context.now - minutes(1))
      await unlessFull(
        context.db
          .updateTable('apiKeys')
          .set({ lastUsedAt: context.now })
          .where('id', '=', id)
          .execute(),
      );
    const permissions = await permissionsOfRole(context, roleId);
    return { companyId, actor: { kind: 'apiKey', id, name, permissions } };
  },

  async permissionsOf(context, id) {
    const key = await workingKeys(context).select('roleId').where('id', '=', id).executeTakeFirst();
    return key ? permissionsOfRole(context, key.roleId) : [];
  },
};

export const keysByRole: RoleHolders = (context) =>
  workingKeys(context)
    .select((from) => ['roleId', from.fn.countAll<number>().as('count')])
    .groupBy('roleId')
    .execute();

/** Whoever made a key has seen it, and could go on using it after they have left. */
export const revokeKeysMadeBy: UserHook = async ({ db, now, audit }, user) => {
  const revoked = await db
    .updateTable('apiKeys')
    .set({ revokedAt: now })
    .where('creatorId', '=', user.id)
    .where('revokedAt', 'is', null)
    .returning(['id', 'name'])
    .execute();
  for (const subject of revoked)
    audit({ event: 'apiKeyRevoked', subject, detail: { madeBy: subjectOf(user).name } });
};
