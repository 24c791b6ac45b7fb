import { sql } from 'kysely';
import { randomUUID } from 'node:crypto';
import { keyUse, sso, type SigningKey } from '#contract/access/sso';
import { refusal } from '#contract/platform/core';
import { readCompany } from '#service/platform/companies';
import {
  days,
  handle,
  handleInSteps,
  isoTime,
  lookup,
  newCertificate,
  newPrivateKey,
  readCertificate,
  type Handler,
  type ReadContext,
  type ScheduledTask,
  type Subject,
} from '#service/platform/core';

type Use = SigningKey['use'];

/** A company has at most one of each use in each state. */
export interface KeyRow extends Pick<SigningKey, 'use' | 'state' | 'certificate'> {
  id: string;
  sealedKey: string;
  createdAt: number;
  expiresAt: number | null;
  retiredAt: number | null;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    signingKeys: KeyRow;
  }
}

const certificateLife = days(3 * 365);

/** Long enough for what it signed to be checked, and for a change of key to be undone. */
const retiredKeyKept = days(30);

const order: KeyRow['state'][] = ['active', 'next', 'retired'];

async function makeKey(context: ReadContext, use: Use, state: KeyRow['state']): Promise<KeyRow> {
  const { now, keyring } = context;
  const [id, notAfter] = [randomUUID(), now + certificateLife];
  const { key, certificate } =
    use === 'oidc'
      ? { key: await newPrivateKey(), certificate: null }
      : await newCertificate({
          commonName: `Lanyard ${(await readCompany(context)).hostName}`,
          notBefore: now - days(1),
          notAfter,
        });
  const times = { createdAt: now, expiresAt: certificate ? notAfter : null, retiredAt: null };
  return { id, use, state, sealedKey: keyring.seal(key, id), certificate, ...times };
}

const storedKeys = lookup(
  (db) => db.selectFrom('signingKeys').selectAll(),
  (rows) => rows.sort((a, b) => order.indexOf(a.state) - order.indexOf(b.state)),
);

/** The one in use comes first. A company's first is made here, so call this outside a transaction. */
export async function keysFor(context: ReadContext, use: Use): Promise<[KeyRow, ...KeyRow[]]> {
  const { db } = context;
  const [first, ...others] = (await storedKeys(context)).filter((key) => key.use === use);
  if (first?.state === 'active') return [first, ...others];
  await db
    .insertInto('signingKeys')
    .values(await makeKey(context, use, 'active'))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return keysFor(context, use);
}

export const privateKeyOf = ({ keyring }: ReadContext, key: KeyRow): string =>
  keyring.open(key.sealedKey, key.id);

export function presentKey(key: KeyRow): SigningKey {
  return {
    ...key,
    keyId: key.id,
    createdAt: isoTime(key.createdAt),
    expiresAt: isoTime(key.expiresAt),
    fingerprint: readCertificate(key.certificate ?? '')?.fingerprint256 ?? null,
  };
}

const subjectOfKey = ({ id, use }: KeyRow): Subject => ({
  id,
  name: `${use.toUpperCase()} ${id.slice(0, 8)}`,
});

async function findIdleKey({ db }: ReadContext, id: string): Promise<KeyRow> {
  const query = db.selectFrom('signingKeys').selectAll().where('id', '=', id);
  const key = await query.executeTakeFirstOrThrow(() => refusal('signingKeyNotFound'));
  if (key.state === 'active') throw refusal('signingKeyInUse');
  return key;
}

export const dropRetiredKeys: ScheduledTask = async ({ db, now, audit }) => {
  const old = db.deleteFrom('signingKeys').where('retiredAt', '<', now - retiredKeyKept);
  for (const key of await old.returningAll().execute())
    audit({ event: 'signingKeyDeleted', subject: subjectOfKey(key) });
};

export const keyHandlers: Handler[] = [
  handle(sso.keys, async (_, context) => {
    const keys = await Promise.all(keyUse.options.map((use) => keysFor(context, use)));
    return { rows: keys.flat().map(presentKey) };
  }),

  handleInSteps(sso.prepareKey, async ({ use }, context) => {
    const key = await makeKey(context, use, 'next');
    return async ({ db, audit }) => {
      await db
        .insertInto('signingKeys')
        .values(key)
        .onConflict((conflict) => conflict.doNothing())
        .returning('id')
        .executeTakeFirstOrThrow(() => refusal('signingKeyWaiting'));
      audit({ subject: subjectOfKey(key) });
      return presentKey(key);
    };
  }),

  handle(sso.activateKey, async ({ keyId }, context) => {
    const { db, now } = context;
    const key = await findIdleKey(context, keyId);
    if ((key.expiresAt ?? Infinity) <= now) throw refusal('certificateExpired');
    const older = db
      .deleteFrom('signingKeys')
      .where('use', '=', key.use)
      .where('state', '=', 'retired')
      .where('id', '!=', keyId);
    for (const gone of await older.returningAll().execute())
      context.audit({ event: 'signingKeyDeleted', subject: subjectOfKey(gone) });

    // No two may be in one state, even for a moment, so a retired key waits out of the way.
    const update = db.updateTable('signingKeys');
    await update
      .set({ state: sql`'changing'` })
      .where('id', '=', keyId)
      .execute();
    await update
      .set({ state: 'retired', retiredAt: now })
      .where((row) => row.and({ use: key.use, state: 'active' }))
      .execute();
    const active = await update
      .set({ state: 'active', retiredAt: null })
      .where('id', '=', keyId)
      .returningAll()
      .executeTakeFirstOrThrow();
    context.audit({ subject: subjectOfKey(key) });
    return presentKey(active);
  }),

  handle(sso.deleteKey, async ({ keyId }, context) => {
    const key = await findIdleKey(context, keyId);
    await context.db.deleteFrom('signingKeys').where('id', '=', keyId).execute();
    context.audit({ subject: subjectOfKey(key) });
  }),
];
