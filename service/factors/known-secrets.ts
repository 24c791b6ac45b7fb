import { hash, verify } from '@node-rs/argon2';
import type { Settings } from '../../contract/companies/index.ts';
import { invalidFields } from '../../contract/core/index.ts';
import { passwordProblem, pinProblem, type Challenge } from '../../contract/factors/index.ts';
import { readSettings } from '../companies/index.ts';
import type { ReadContext, WriteContext } from '../core/index.ts';
import { subjectOf, type UserRow } from '../users/index.ts';
import type { Factor } from './factor.ts';

type SecretName = 'password' | 'pin';

declare module '../core/database/tables.ts' {
  interface CompanyTables {
    /** The hash is encrypted too: a six-digit PIN would not outlast a stolen database otherwise. */
    knownSecrets: { userId: string; factor: SecretName; sealedHash: string; setAt: number };
  }
}

/** The library's algorithm is Argon2id unless told otherwise. */
const cost = { memoryCost: 19 * 1024, timeCost: 2, parallelism: 1 };

/** Matches no answer, and costs as much to check as a real hash. */
const decoyHash = `$argon2id$v=19$m=${cost.memoryCost},t=${cost.timeCost},p=${cost.parallelism}$${'A'.repeat(22)}$${'A'.repeat(43)}`;

export function hashSecret(secret: string): Promise<string> {
  return hash(secret, cost);
}

export async function storeSecretHash(
  context: WriteContext,
  user: UserRow,
  factor: SecretName,
  hashed: string,
): Promise<void> {
  const row = {
    sealedHash: context.keyring.seal(hashed, `${user.id}/${factor}`),
    setAt: context.now,
  };
  await context.db
    .insertInto('knownSecrets')
    .values({ userId: user.id, factor, ...row })
    .onConflict((conflict) => conflict.columns(['userId', 'factor']).doUpdateSet(row))
    .execute();
  context.audit({ event: 'factorSet', subject: subjectOf(user), detail: { factor } });
}

function knownSecret(
  factor: SecretName,
  input: Challenge['input'],
  problemWith: (secret: string, settings: Settings, user: UserRow) => string | undefined,
): Factor {
  const sealedHashOf = async ({ db }: ReadContext, userId: string): Promise<string | undefined> => {
    const query = db.selectFrom('knownSecrets').select('sealedHash').where('userId', '=', userId);
    return (await query.where('factor', '=', factor).executeTakeFirst())?.sealedHash;
  };

  return {
    permissions: { enrol: 'users.resetPassword', remove: 'users.resetPassword' },

    async enrol(context, user, secret) {
      const problem = problemWith(secret, await readSettings(context), user);
      if (problem) throw invalidFields({ [`answers.${factor}`]: problem });
      const hashed = await hashSecret(secret);
      return (writing) => storeSecretHash(writing, user, factor, hashed);
    },

    challenge: async (context, user) =>
      (await sealedHashOf(context, user.id)) ? { factor, input } : null,

    async verify(context, user, secret) {
      const userId = user?.id ?? '';
      const sealed = await sealedHashOf(context, userId);
      const matches = await verify(
        sealed ? context.keyring.open(sealed, `${userId}/${factor}`) : decoyHash,
        secret,
      );
      return async (writing) => {
        // Read again, since a reset may have come while the hash was being checked.
        const current = await sealedHashOf(writing, userId);
        if (!current) return 'factorNotEnrolled';
        return matches && current === sealed ? null : 'wrongAnswer';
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

export const passwordFactor = knownSecret('password', 'text', (password, settings, user) =>
  passwordProblem(password, settings.password, user.userName),
);

export const pinFactor = knownSecret('pin', 'digits', (pin, settings) =>
  pinProblem(pin, settings.pinLength),
);
