import { apiKeys, type ApiKey } from '../../contract/api-keys/index.ts';
import { holdsAll, refusal } from '../../contract/core/index.ts';
import { handle, isoTime, pageOf, type Handler, type ReadContext } from '../core/index.ts';
import { shortExportable } from '../exports/index.ts';
import { readRoles, roleIn } from '../roles/index.ts';
import { createApiKey } from './key.ts';

async function listKeys(context: ReadContext): Promise<ApiKey[]> {
  const roles = await readRoles(context);
  const rows = await context.db
    .selectFrom('apiKeys')
    .selectAll()
    .orderBy('createdAt', 'desc')
    .orderBy('id')
    .execute();
  rows.sort((a, b) => Number(a.revokedAt !== null) - Number(b.revokedAt !== null));
  return rows.map((key) => {
    const role = roleIn(roles, key.roleId);
    return {
      ...key,
      keyId: key.id,
      roleName: role.name,
      createdAt: isoTime(key.createdAt),
      lastUsedAt: isoTime(key.lastUsedAt),
      revokedAt: isoTime(key.revokedAt),
      canManage: holdsAll(context.actor.permissions, role.permissions),
    };
  });
}

export const apiKeyHandlers: Handler[] = [
  handle(apiKeys.list, async (paging, context) => pageOf(await listKeys(context), paging)),

  handle(apiKeys.create, async (input, context) => ({ key: await createApiKey(context, input) })),

  handle(apiKeys.revoke, async ({ keyId }, context) => {
    const key = (await listKeys(context)).find((candidate) => candidate.keyId === keyId);
    if (!key) throw refusal('apiKeyNotFound');
    const subject = { id: keyId, name: key.name };
    context.concerns(subject);
    if (!key.canManage) throw refusal('keyAboveYours', { name: key.name });
    if (key.revokedAt) return key;

    const { db, now } = context;
    await db.updateTable('apiKeys').set({ revokedAt: now }).where('id', '=', keyId).execute();
    context.audit({ subject });
    return { ...key, revokedAt: isoTime(now) };
  }),
];

export const apiKeyExport = shortExportable(apiKeys.list, 'api-keys', listKeys, {
  Name: (key) => key.name,
  'Ends in': (key) => key.ending,
  Role: (key) => key.roleName,
  'Created by': (key) => key.createdBy,
  Created: (key) => key.createdAt,
  'Last used': (key) => key.lastUsedAt,
  Revoked: (key) => key.revokedAt,
});
