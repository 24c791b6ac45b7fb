import { apiKeys, keyWorks, type ApiKey } from '#contract/people/api-keys';
import { holdsAll, refusal, type ParsedInputOf } from '#contract/platform/core';
import { readRoles, roleIn, type Roles } from '#service/people/roles';
import { subjectOf } from '#service/people/users';
import {
  demand,
  handle,
  isoTime,
  pageOf,
  type Handler,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import { shortExportable, type Exportable } from '#service/platform/exports';
import { createApiKey, newKeySecret, type ApiKeyRow } from './key.ts';
import { standingOfKey, type Decide } from './standing.ts';

async function presentKey(
  context: ReadContext,
  decide: Decide,
  roles: Roles,
  key: ApiKeyRow,
): Promise<ApiKey> {
  const role = roleIn(roles, key.roleId);
  const { state, owner } = await standingOfKey(context, decide, key, roles);
  return {
    ...key,
    keyId: key.id,
    roleName: role.name,
    state,
    ownerName: owner ? subjectOf(owner).name : null,
    createdAt: isoTime(key.createdAt),
    lastUsedAt: isoTime(key.lastUsedAt),
    revokedAt: isoTime(key.revokedAt),
    canManage: holdsAll(context.actor.permissions, role.permissions),
  };
}

async function listKeys(
  context: ReadContext,
  decide: Decide,
  { uniqueUserIdList: owners }: { uniqueUserIdList?: string[] | undefined } = {},
): Promise<ApiKey[]> {
  const roles = await readRoles(context);
  const rows = await context.db
    .selectFrom('apiKeys')
    .selectAll()
    .orderBy('createdAt', 'desc')
    .orderBy('id')
    .execute();
  const wanted = rows
    .filter((key) => !owners || (key.revokedAt === null && owners.includes(key.ownerId ?? '')))
    .sort((a, b) => Number(a.revokedAt !== null) - Number(b.revokedAt !== null));
  const keys = [];
  for (const key of wanted) keys.push(await presentKey(context, decide, roles, key));
  return keys;
}

/** Those that are not revoked, and yet do not work. */
export async function countStoppedKeys(context: ReadContext, decide: Decide): Promise<number> {
  const keys = await listKeys(context, decide);
  return keys.filter(({ state }) => state !== 'revoked' && !keyWorks(state)).length;
}

/** Finds a key in order to change it, which nobody may do to one that can do more. */
async function findManagedKey(
  context: ReadContext,
  decide: Decide,
  keyId: string,
): Promise<ApiKey> {
  const row = await context.db
    .selectFrom('apiKeys')
    .selectAll()
    .where('id', '=', keyId)
    .executeTakeFirstOrThrow(() => refusal('apiKeyNotFound'));
  const key = await presentKey(context, decide, await readRoles(context), row);
  context.concerns({ id: keyId, name: key.name });
  if (!key.canManage) throw refusal('keyAboveYours', { name: key.name });
  return key;
}

async function takeOverKey(
  { keyId, keepsSecret }: ParsedInputOf<typeof apiKeys.takeOver>,
  context: WriteContext,
  decide: Decide,
): Promise<{ key: string | null }> {
  // A new secret stops the old one, as revoking does.
  demand(context, 'apiKeys.delete');
  const { name, state, ownerId, ownerName, alsoKnownTo } = await findManagedKey(
    context,
    decide,
    keyId,
  );
  if (state === 'revoked') throw refusal('apiKeyRevoked', { name });

  const { db, actor, audit } = context;
  const formerOwner = ownerId === actor.id ? null : ownerName;
  const { key, ...secret } = newKeySecret();
  const columns = keepsSecret
    ? { alsoKnownTo: [alsoKnownTo, formerOwner].filter(Boolean).join(', ') || null }
    : { ...secret, alsoKnownTo: null };
  await db
    .updateTable('apiKeys')
    .set({ ownerId: actor.id, ...columns })
    .where('id', '=', keyId)
    .execute();
  audit({
    subject: { id: keyId, name },
    detail: { formerOwner: formerOwner ?? undefined, newSecret: !keepsSecret },
  });
  return { key: keepsSecret ? null : key };
}

export const apiKeyHandlers = (decide: Decide): Handler[] => [
  handle(apiKeys.list, async (input, context) =>
    pageOf(await listKeys(context, decide, input), input),
  ),

  handle(apiKeys.create, async (input, context) => ({ key: await createApiKey(context, input) })),

  handle(apiKeys.takeOver, (input, context) => takeOverKey(input, context, decide)),

  handle(apiKeys.revoke, async ({ keyId }, context) => {
    const key = await findManagedKey(context, decide, keyId);
    if (key.revokedAt) return key;

    const { db, now } = context;
    await db.updateTable('apiKeys').set({ revokedAt: now }).where('id', '=', keyId).execute();
    context.audit({ subject: { id: keyId, name: key.name } });
    return { ...key, state: 'revoked' as const, revokedAt: isoTime(now) };
  }),
];

export const apiKeyExport = (decide: Decide): Exportable =>
  shortExportable(
    apiKeys.list,
    'api-keys',
    (context, filter) => listKeys(context, decide, filter),
    {
      Name: (key) => key.name,
      'Ends in': (key) => key.ending,
      Role: (key) => key.roleName,
      'Created by': (key) => key.createdBy,
      Created: (key) => key.createdAt,
      'Last used': (key) => key.lastUsedAt,
      Revoked: (key) => key.revokedAt,
      'Belongs to': (key) => key.ownerName,
      'Works now': (key) => (keyWorks(key.state) ? 'Yes' : 'No'),
    },
  );
