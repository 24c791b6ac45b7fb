import { subjectOf, type UserRow } from '#service/people/users';
import {
  allRows,
  personLookup,
  type AuditEntry,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import type { Factor } from '#service/sign-in/factors';
import { matchCodes } from './codes/index.ts';
import { factorOf, makeOf, tokensOf, updateToken, type TokenRow } from './token.ts';

/** Puts a token back in stock. It keeps its counter, so that no code of its past works again. */
export function takeBack(
  context: WriteContext,
  holder: UserRow,
  token: TokenRow,
  detail?: AuditEntry['detail'],
): Promise<TokenRow> {
  context.audit({
    event: token.activatedAt === null ? 'tokenReleased' : 'factorRemoved',
    subject: subjectOf(holder),
    detail: { factor: factorOf(token), serial: token.serial, ...detail },
  });
  return updateToken(context, token, { state: 'available', userId: null, activatedAt: null });
}

const deviceIdOf = ({ id, activatedAt }: TokenRow): string => `${id} ${activatedAt}`;

const assignedTokens = personLookup(
  (db, userId) => tokensOf({ db }, userId).orderBy('serialKey'),
  allRows,
);

function tokenFactor(factor: ReturnType<typeof factorOf>): Factor {
  const comparison = factor === 'yubiKey' ? '=' : '!=';
  const assignedTo = async (context: ReadContext, user: UserRow, isActive: boolean) =>
    (await assignedTokens(context, user.id)).filter(
      (token) => factorOf(token) === factor && (token.activatedAt !== null) === isActive,
    );
  const activeOf = (context: ReadContext, user: UserRow) => assignedTo(context, user, true);
  const waitingFor = (context: ReadContext, user: UserRow) => assignedTo(context, user, false);

  return {
    permissions: { enrol: 'tokens.assign', remove: 'tokens.assign' },

    marked: { mark: comparison === '=' ? 'yubico' : 'token' },

    holders: ({ db }) =>
      db
        .selectFrom('hardwareTokens')
        .select('userId')
        .where('type', comparison, 'yubico')
        .where('activatedAt', 'is not', null)
        .$narrowType<{ userId: string }>(),

    async challenge(context, user) {
      const endings = (await activeOf(context, user)).map(({ serial }) => `…${serial.slice(-4)}`);
      return endings.length > 0 ? { factor, input: 'code', hint: endings.join(', ') } : null;
    },

    devices: async (context, user) =>
      (await activeOf(context, user)).map((token) => ({
        id: deviceIdOf(token),
        label: token.serial,
        model: makeOf(token),
      })),

    // All of it runs under the person's lock, so two requests cannot both find a code unused.
    verify: (_, user, answer) =>
      Promise.resolve(async (context, answeredBy) => {
        const held = user ? await activeOf(context, user) : [];
        if (held.length === 0) return 'factorNotEnrolled';
        const results = held.map((token) => ({
          token,
          match: matchCodes(context, token, [answer]),
        }));
        // Two tokens may share a secret, and a code must still work only once.
        if (results.some(({ match }) => match === 'codeUsed')) return 'codeUsed';
        for (const { token, match } of results) {
          if (typeof match === 'string') continue;
          await updateToken(context, token, { ...match, lastUsedAt: context.now });
          answeredBy?.(deviceIdOf(token));
          return null;
        }
        return 'wrongAnswer';
      }),

    firstUse: {
      offer: async (context, user) =>
        (await waitingFor(context, user)).length > 0 ? 'assigned' : null,
      async enrol(context, user, answer) {
        for (const token of await waitingFor(context, user)) {
          const match = matchCodes(context, token, [answer]);
          if (match === 'codeUsed') return match;
          if (typeof match === 'string') continue;

          const { now } = context;
          await updateToken(context, token, { ...match, activatedAt: now, lastUsedAt: now });
          const detail = { factor, serial: token.serial, make: makeOf(token) ?? undefined };
          context.audit({ event: 'factorSet', subject: subjectOf(user), detail });
          return null;
        }
        return 'wrongAnswer';
      },
    },

    async remove(context, user) {
      for (const token of (await assignedTokens(context, user.id)).filter(
        (one) => factorOf(one) === factor,
      ))
        await takeBack(context, user, token);
    },
  };
}

export const hardwareTokenFactor = tokenFactor('hardwareToken');
export const yubiKeyFactor = tokenFactor('yubiKey');
