import { hash, verify } from '@node-rs/argon2';
import pLimit from 'p-limit';
import type { Settings } from '#contract/platform/companies';
import { invalidFields } from '#contract/platform/core';
import {
  passwordProblem,
  pinProblem,
  type Challenge,
  type FactorName,
} from '#contract/sign-in/factors';
import { refuseIfPasswordElsewhere, subjectOf, type UserRow } from '#service/people/users';
import { readSettings } from '#service/platform/companies';
import {
  allRows,
  days,
  personLookup,
  sealedColumn,
  upsert,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import type { DeskFactor } from './factor.ts';
import { namesKnownOf, refuseIfCommonPin, refuseIfWeakPassword } from './weak-secrets.ts';

export { namesKnownOf, refuseIfWeakPassword };

export type SecretName = 'password' | 'pin';

declare module '#service/platform/core' {
  interface CompanyTables {
    /** The hash is encrypted too: a six-digit PIN would not outlast a stolen database otherwise. */
    knownSecrets: {
      userId: string;
      factor: SecretName;
      sealedHash: string;
      setAt: number;
      /** Set for a password that the help desk has seen, and that can only set a new one. */
      temporaryUntil: number | null;
    };
  }
}

/** The library's algorithm is Argon2id unless told otherwise. */
const cost = { memoryCost: 19 * 1024, timeCost: 2, parallelism: 1 };

/** Matches no answer, and costs as much to check as a real hash. */
const decoyHash = `$argon2id$v=19$m=${cost.memoryCost},t=${cost.timeCost},p=${cost.parallelism}$${'A'.repeat(22)}$${'A'.repeat(43)}`;

/** Node has four threads for this. Behind a longer queue, each commit would wait for its sync. */
const inTurn = pLimit(5);

export function hashSecret(secret: string): Promise<string> {
  return inTurn(hash, secret, cost);
}

export async function storeSecretHash(
  context: WriteContext,
  user: UserRow,
  factor: SecretName,
  hashed: string,
  temporaryUntil: number | null = null,
): Promise<void> {
  if (factor === 'password') await refuseIfPasswordElsewhere(context, user);
  const owner = { userId: user.id, factor };
  const sealedHash = context.keyring.seal(hashed, ownerOf(owner));
  const row = { ...owner, sealedHash, setAt: context.now, temporaryUntil };
  await upsert(context.db, 'knownSecrets', ['userId', 'factor'], row);
}

const secretsOf = personLookup(
  (db, userId) =>
    db
      .selectFrom('knownSecrets')
      .select(['factor', 'sealedHash', 'setAt', 'temporaryUntil'])
      .where('userId', '=', userId),
  allRows,
);

async function storedSecret(context: ReadContext, userId: string, factor: SecretName) {
  return (await secretsOf(context, userId)).find((secret) => secret.factor === factor);
}

/** Null unless their password is a temporary one. */
export async function temporaryPasswordEnd(
  context: ReadContext,
  user: UserRow,
): Promise<number | null> {
  return (await storedSecret(context, user.id, 'password'))?.temporaryUntil ?? null;
}

/** The first of the factors that a person has just given and cannot keep. */
export async function staleSecret(
  context: ReadContext,
  user: UserRow,
  given: FactorName[],
): Promise<{ factor: SecretName; hasExpired: boolean } | undefined> {
  const settings = await readSettings(context);
  for (const factor of given.filter((name) => name === 'password' || name === 'pin')) {
    const stored = await storedSecret(context, user.id, factor);
    if (stored?.temporaryUntil) return { factor, hasExpired: false };
    const lasts = days(settings[`${factor}ExpiryDays`]);
    if (stored && lasts > 0 && stored.setAt + lasts <= context.now)
      return { factor, hasExpired: true };
  }
  return undefined;
}

const problemsWith: Record<
  SecretName,
  (secret: string, settings: Settings, user: UserRow) => string | undefined
> = {
  password: (password, settings, user) =>
    passwordProblem(password, settings.password, user.userName),
  pin: (pin, settings) => pinProblem(pin, settings.pinLength),
};

/** Checks and hashes a new secret, and returns the step that stores it. `field` is where it was typed. */
export async function prepareSecret(
  context: ReadContext,
  user: UserRow,
  { factor, secret, field }: { factor: SecretName; secret: string; field: string },
): Promise<(context: WriteContext) => Promise<void>> {
  if (factor === 'password') await refuseIfPasswordElsewhere(context, user);
  const problem = problemsWith[factor](secret, await readSettings(context), user);
  if (problem) throw invalidFields({ [field]: problem });
  if (factor === 'pin') await refuseIfCommonPin(secret, user, field);
  else await refuseIfWeakPassword(secret, await namesKnownOf(context, user), field);
  const hashed = await hashSecret(secret);
  return (writing) => storeSecretHash(writing, user, factor, hashed);
}

function knownSecret(factor: SecretName, input: Challenge['input']): DeskFactor {
  return {
    permissions: { enrol: 'users.resetPassword', remove: 'users.resetPassword' },

    async enrol(context, user, secret) {
      const store = await prepareSecret(context, user, {
        factor,
        secret,
        field: `answers.${factor}`,
      });
      return async (writing) => {
        await store(writing);
        writing.audit({ event: 'factorSet', subject: subjectOf(user), detail: { factor } });
      };
    },

    marked: { mark: factor },

    holders: ({ db }) =>
      db.selectFrom('knownSecrets').select('userId').where('factor', '=', factor),

    challenge: async (context, user) =>
      (await storedSecret(context, user.id, factor)) ? { factor, input } : null,

    async verify(context, user, secret) {
      const userId = user?.id ?? '';
      const sealed = (await storedSecret(context, userId, factor))?.sealedHash;
      const matches = await inTurn(
        verify,
        sealed ? context.keyring.open(sealed, ownerOf({ userId, factor })) : decoyHash,
        secret,
      );
      return async (writing) => {
        // Read again, since a reset may have come while the hash was being checked.
        const current = await storedSecret(writing, userId, factor);
        if (!current) return 'factorNotEnrolled';
        if (!matches || current.sealedHash !== sealed) return 'wrongAnswer';
        return (current.temporaryUntil ?? Infinity) <= writing.now ? 'temporaryExpired' : null;
      };
    },

    async remove({ db, audit }, user) {
      const removed = await db
        .deleteFrom('knownSecrets')
        .where('userId', '=', user.id)
        .where('factor', '=', factor)
        .returning('factor')
        .execute();
      if (removed.length > 0)
        audit({ event: 'factorRemoved', subject: subjectOf(user), detail: { factor } });
    },
  };
}

export const passwordFactor = knownSecret('password', 'text');

export const pinFactor = knownSecret('pin', 'digits');

function ownerOf({ userId, factor }: { userId: string | undefined; factor: string }): string {
  return `${userId}/${factor}`;
}

export const sealedHashes = sealedColumn(
  'knownSecrets',
  'sealedHash',
  ['userId', 'factor'],
  ownerOf,
);
