import { randomUUID } from 'node:crypto';
import { refusal } from '../../contract/core/index.ts';
import {
  anonymous,
  hashToken,
  newToken,
  type Authenticator,
  type WriteContext,
} from '../core/index.ts';
import { findGrantableRole, readRoles, roleIn } from '../roles/index.ts';

declare module '../core/database/tables.ts' {
  interface CompanyTables {
    apiKeys: { id: string; hash: string; name: string; roleId: number; createdAt: number };
  }
}

const prefix = 'lyd_key_';

/** Returns the key itself, which is never available again. */
export async function createApiKey(
  context: WriteContext,
  options: { roleId: number; name?: string | undefined },
): Promise<string> {
  const role = await findGrantableRole(context, options.roleId);
  const key = newToken(prefix);
  const row = {
    id: randomUUID(),
    name: options.name ?? `API key …${key.slice(-4)}`,
    roleId: role.id,
    createdAt: context.now,
  };
  await context.db
    .insertInto('apiKeys')
    .values({ ...row, hash: hashToken(key) })
    .execute();
  context.audit({ event: 'apiKeyCreated', subject: row, detail: { role: role.name } });
  return key;
}

export const apiKeys: Authenticator = {
  prefix,
  async find(runtime, token) {
    const key = await runtime.installation
      .selectFrom('apiKeys')
      .selectAll()
      .where('hash', '=', hashToken(token))
      .executeTakeFirst();
    // A script has no session that could have expired, so it gets the message about keys.
    if (!key) throw refusal('credentialMissing');
    const { companyId, id, name, roleId } = key;
    const { permissions } = roleIn(
      await readRoles(runtime.read({ companyId, actor: anonymous })),
      roleId,
    );
    return { companyId, actor: { kind: 'apiKey', id, name, permissions } };
  },
};
