import { randomUUID } from 'node:crypto';
import { ownedField, userStatus } from '#contract/people/users';
import {
  message,
  permissions as allPermissions,
  refusal,
  type Permission,
} from '#contract/platform/core';
import { scim, scimPath } from '#contract/sync/scim';
import { storeSource } from '#service/people/users';
import {
  countOf,
  handle,
  hashToken,
  inPassing,
  isoTime,
  minutes,
  newToken,
  refuseIfShutOut,
  type Caller,
  type Handler,
  type ReadContext,
  type RequestFacts,
  type Runtime,
  type WriteContext,
} from '#service/platform/core';

interface TokenRow {
  id: string;
  name: string;
  hash: string;
  ending: string;
  /** Its maker's at the time, with commas between them, or `all`. */
  permissions: string;
  creatorId: string | null;
  createdBy: string;
  createdAt: number;
  lastUsedAt: number | null;
  revokedAt: number | null;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    scimTokens: TokenRow;
  }
}

export interface Client {
  caller: Caller;
  isRevoked: boolean;
  /** What it holds in order to remove someone who is not yet its own, and for nothing else. */
  forLeavers: readonly Permission[];
}

const everyday: Permission[] = [
  'users.view',
  'users.add',
  'users.edit',
  'users.deactivate',
  'groups.view',
  'groups.add',
  'groups.edit',
  'groups.delete',
];

/** People prove a mobile number of their own, so a client may set one and does not own it. */
const ownedFields = ownedField.options.filter((field) => field !== 'mobile');

/**
 * All of a company's tokens act as one source, which has the company's own id, so that replacing a
 * token changes nothing for its people. While none works, their fields can be edited in Lanyard.
 */
async function describeSource(context: WriteContext): Promise<void> {
  const working = await countOf(context.db.selectFrom('scimTokens').where('revokedAt', 'is', null));
  await storeSource(context, {
    sourceId: context.companyId,
    name: message('scim', 'source'),
    ownedFields: working > 0 ? ownedFields : [],
    keepsPasswords: false,
  });
}

/**
 * Returns the token itself, which is never available again. It belongs to the company, and goes on
 * working whatever becomes of its maker.
 */
export async function createScimToken(context: WriteContext, name?: string): Promise<string> {
  const { actor } = context;
  const token = newToken('lyd_scim_');
  const subject = { id: randomUUID(), name: name ?? `SCIM token …${token.slice(-4)}` };
  await context.db
    .insertInto('scimTokens')
    .values({
      ...subject,
      hash: hashToken(token),
      ending: token.slice(-4),
      permissions: actor.permissions.join(),
      creatorId: actor.id,
      createdBy: actor.name,
      createdAt: context.now,
    })
    .execute();
  await describeSource(context);
  context.audit({ event: 'scimTokenCreated', subject });
  return token;
}

async function revoke(context: WriteContext, id: string): Promise<void> {
  const working = context.db.updateTable('scimTokens').where('revokedAt', 'is', null);
  const revoked = await working
    .where('id', '=', id)
    .set({ revokedAt: context.now })
    .returning(['id', 'name'])
    .execute();
  if (revoked.length > 0) await describeSource(context);
  revoked.forEach((subject) => context.audit({ event: 'scimTokenRevoked', subject }));
}

export async function findClient(runtime: Runtime, request: RequestFacts): Promise<Client> {
  const token = /^Bearer +(\S+)$/i.exec(request.header('authorization') ?? '')?.[1] ?? '';
  const { companyId, id, name, lastUsedAt, revokedAt, permissions } = await runtime.installation
    .selectFrom('scimTokens')
    .selectAll()
    .where('hash', '=', hashToken(token))
    .executeTakeFirstOrThrow(() => refusal('scimTokenInvalid'));

  const held = permissions === 'all' ? allPermissions : (permissions.split(',') as Permission[]);
  const usual = everyday.filter((permission) => held.includes(permission));
  const actor = { kind: 'directory' as const, id: companyId, name, permissions: usual };
  const caller = { companyId, actor, request };
  await refuseIfShutOut(runtime.read(caller));
  const { db, now } = runtime.read(caller);
  if (revokedAt === null && (lastUsedAt ?? 0) < now - minutes(1))
    await inPassing(
      db.updateTable('scimTokens').set({ lastUsedAt: now }).where('id', '=', id).execute(),
    );
  return { caller, isRevoked: revokedAt !== null, forLeavers: held };
}

/** They go on working, since leavers must still be heard of, but their maker has seen the secret. */
export function countLeaversScimTokens({ db }: ReadContext): Promise<number> {
  return countOf(
    db
      .selectFrom('scimTokens')
      .innerJoin('users', 'users.id', 'scimTokens.creatorId')
      .where('revokedAt', 'is', null)
      .where('users.status', '!=', userStatus.active),
  );
}

export const tokenHandlers: Handler[] = [
  handle(scim.endpoint, async (_, { db, address }) => {
    const rows = await db.selectFrom('scimTokens').selectAll().orderBy('createdAt').execute();
    const tokens = rows
      .reverse()
      .sort((a, b) => Number(!!a.revokedAt) - Number(!!b.revokedAt))
      .map(({ id, createdAt, lastUsedAt, revokedAt, ...row }) => ({
        ...row,
        tokenId: id,
        createdAt: isoTime(createdAt),
        lastUsedAt: isoTime(lastUsedAt),
        revokedAt: isoTime(revokedAt),
      }));
    return { url: address.url + scimPath, isReachable: address.isReachable, tokens };
  }),

  handle(scim.createToken, async ({ name }, context) => ({
    key: await createScimToken(context, name),
  })),

  handle(scim.revokeToken, async ({ scimTokenId }, context) => {
    if (!(await countOf(context.db.selectFrom('scimTokens').where('id', '=', scimTokenId))))
      throw refusal('scimTokenNotFound');
    await revoke(context, scimTokenId);
  }),
];
