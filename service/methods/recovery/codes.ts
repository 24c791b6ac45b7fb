import type { FactorName } from '#contract/sign-in/factors';
import { forGood, subjectOf, type UserRow } from '#service/people/users';
import {
  allRows,
  factorLookup,
  hours,
  plainCode,
  randomDigits,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import type { Factor } from '#service/sign-in/factors';
import { actorFor } from '#service/sign-in/sessions';

type Fallback = Extract<FactorName, `${string}Code`>;

declare module '#service/platform/core' {
  interface CompanyTables {
    /** A code that has been used is deleted. */
    fallbackCodes: { digest: string; userId: string; factor: Fallback; expiresAt: number };
  }
}

const digestOf = (
  { keyring }: ReadContext,
  user: UserRow,
  factor: Fallback,
  code: string,
): string => keyring.digest('lookup', [factor, user.id, plainCode(code)].join('/'));

export const liveCodes = ({ db, now }: ReadContext, factor: Fallback) =>
  db.selectFrom('fallbackCodes').where('factor', '=', factor).where('expiresAt', '>', now);

const codesOf = factorLookup(
  (db, userId) =>
    db.selectFrom('fallbackCodes').select(['factor', 'expiresAt']).where('userId', '=', userId),
  allRows,
);

const deleteCodes = ({ db }: WriteContext, user: UserRow, factor: Fallback) =>
  db.deleteFrom('fallbackCodes').where('userId', '=', user.id).where('factor', '=', factor);

export async function replaceCodes(
  context: WriteContext,
  user: UserRow,
  { factor, codes, expiresAt = forGood }: { factor: Fallback; codes: string[]; expiresAt?: number },
): Promise<void> {
  await deleteCodes(context, user, factor).execute();
  const rows = codes.map((code) => ({
    digest: digestOf(context, user, factor, code),
    userId: user.id,
    factor,
    expiresAt,
  }));
  await context.db.insertInto('fallbackCodes').values(rows).execute();
}

export async function newTemporaryCode(
  context: WriteContext,
  user: UserRow,
): Promise<{ code: string; expiresAt: number }> {
  const [code, expiresAt] = [`${randomDigits(5)} ${randomDigits(5)}`, context.now + hours(1)];
  await replaceCodes(context, user, { factor: 'temporaryCode', codes: [code], expiresAt });
  return { code, expiresAt };
}

export async function isOwner(context: ReadContext, user: UserRow): Promise<boolean> {
  return (await actorFor(context, user)).permissions.includes('owners.manage');
}

export function fallbackFactor(factor: Fallback): Factor {
  const holds = async (context: ReadContext, user: UserRow): Promise<boolean> => {
    const held = await codesOf(context, user.id);
    const isLive = held.some((code) => code.factor === factor && code.expiresAt > context.now);
    return isLive && (factor === 'temporaryCode' || (await isOwner(context, user)));
  };
  return {
    permissions: { enrol: 'users.resetPassword', remove: 'users.resetPassword' },

    holders: (context) => liveCodes(context, factor).select('userId'),

    challenge: async (context, user) =>
      (await holds(context, user)) ? { factor, input: 'code' } : null,

    verify: (_, user, answer) =>
      Promise.resolve(async (context) => {
        if (!user || !(await holds(context, user))) return 'factorNotEnrolled';
        const taken = await deleteCodes(context, user, factor)
          .where('digest', '=', digestOf(context, user, factor, answer))
          .returning('digest')
          .executeTakeFirst();
        return taken ? null : 'wrongAnswer';
      }),

    async remove(context, user) {
      if (await holds(context, user))
        context.audit({ event: 'factorRemoved', subject: subjectOf(user), detail: { factor } });
      await deleteCodes(context, user, factor).execute();
    },
  };
}
