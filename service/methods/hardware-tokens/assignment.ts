import { hardwareTokens } from '#contract/methods/hardware-tokens';
import { userStatus, type CallerVerification } from '#contract/people/users';
import { refusal } from '#contract/platform/core';
import {
  caselessKey,
  findManagedUser,
  findUser,
  fullName,
  subjectOf,
  type UserRow,
} from '#service/people/users';
import { handle, type Handler, type ReadContext, type WriteContext } from '#service/platform/core';
import { verifyIfNeeded, type FactorExtensions } from '#service/sign-in/factors';
import { matchCodes, type Position } from './codes/index.ts';
import { takeBack } from './factor.ts';
import {
  factorOf,
  findToken,
  makeOf,
  presentToken,
  tokensOf,
  tokenSubject,
  updateToken,
  type TokenRow,
} from './token.ts';

/** Each token that a person holds is one more chance for a guess. */
const mostActiveEach = 5;

function demandLiveCodes(context: ReadContext, token: TokenRow, codes: string[]): Position {
  const match = matchCodes(context, token, codes);
  if (typeof match !== 'string') return match;
  const wrong = codes.length > 1 ? 'tokenCodesWrong' : 'tokenCodeWrong';
  throw refusal(match === 'codeUsed' ? match : wrong, { serial: token.serial }, 'code');
}

async function refuseIfNotFree(
  context: ReadContext,
  token: TokenRow,
  user: UserRow,
): Promise<void> {
  const { serial, state, userId, activatedAt } = token;
  if (state === 'lost') throw refusal('tokenReportedLost', { serial }, 'serial');
  if (userId && userId !== user.id) {
    const name = fullName(await findUser(context, userId));
    throw refusal('tokenAssigned', { serial, name }, 'serial');
  }
  if (activatedAt !== null) throw refusal('tokenAlreadyTheirs', { serial }, 'serial');
  const active = await tokensOf(context, user.id).where('activatedAt', 'is not', null).execute();
  if (active.length >= mostActiveEach) throw refusal('tokenLimit', { limit: mostActiveEach });
}

function holderOf(context: ReadContext, token: TokenRow): Promise<UserRow> {
  if (token.state === 'assigned' && token.userId)
    return findManagedUser(context, token.userId, { evenDeleted: true });
  context.concerns(tokenSubject(token));
  throw refusal('tokenNotAssigned', { serial: token.serial });
}

export function assignmentHandlers({
  factors,
  afterChange,
  guardRemoval,
}: FactorExtensions): Handler[] {
  /** With its second factor gone an account is easier to take, so the caller is checked. */
  async function withdraw(
    context: WriteContext,
    token: TokenRow,
    verification: CallerVerification | undefined,
  ): Promise<{ holder: UserRow; returned: TokenRow }> {
    const holder = await holderOf(context, token);
    if (token.activatedAt === null)
      return { holder, returned: await takeBack(context, holder, token) };
    const names = [factorOf(token)];
    const verified = await verifyIfNeeded(context, factors, holder, { names, verification });
    const returned = await takeBack(context, holder, token, verified);
    for (const react of afterChange) await react(context, holder, names);
    return { holder, returned };
  }

  return [
    handle(hardwareTokens.activate, async ({ code, nextCode, verification, ...input }, context) => {
      const user = await findManagedUser(context, input.uniqueUserId);
      if (user.status !== userStatus.active)
        throw refusal('userInactive', { name: fullName(user) });
      const token = await findToken(context, 'serialKey', caselessKey(input.serial));
      await refuseIfNotFree(context, token, user);

      const [factor, { serial }] = [factorOf(token), token];
      const names = [factor];
      const verified = await verifyIfNeeded(context, factors, user, { names, verification });
      const active = await updateToken(context, token, {
        ...demandLiveCodes(context, token, nextCode ? [code, nextCode] : [code]),
        state: 'assigned',
        userId: user.id,
        activatedAt: context.now,
        lastUsedAt: context.now,
      });
      const make = makeOf(token) ?? undefined;
      context.audit({ subject: subjectOf(user), detail: { factor, serial, make, ...verified } });
      for (const react of afterChange) await react(context, user, names);
      return presentToken(context, active);
    }),

    // Two right codes prove more than any check of the caller would, so none is asked for.
    handle(hardwareTokens.resync, async ({ tokenId, code, nextCode }, context) => {
      const token = await findToken(context, 'id', tokenId);
      const holder = await holderOf(context, token);
      const { serial, type } = token;
      if (type === 'yubico') throw refusal('tokenNeedsNoResync', { serial });
      const position = demandLiveCodes(context, token, [code, nextCode]);
      const offset =
        type === 'totp'
          ? { drift: position.drift }
          : { presses: position.counter - 2 - token.counter };
      context.audit({ subject: subjectOf(holder), detail: { serial, ...offset } });
      return presentToken(context, await updateToken(context, token, position));
    }),

    handle(hardwareTokens.takeBack, async ({ tokenId, verification }, context) => {
      const token = await findToken(context, 'id', tokenId);
      const { returned } = await guardRemoval(context, await holderOf(context, token), () =>
        withdraw(context, token, verification),
      );
      return presentToken(context, returned);
    }),

    handle(hardwareTokens.reportLost, async ({ tokenId, verification }, context) => {
      const token = await findToken(context, 'id', tokenId);
      if (token.state === 'lost') return presentToken(context, token);
      const { holder } = token.userId ? await withdraw(context, token, verification) : {};
      const subject = holder ? subjectOf(holder) : tokenSubject(token);
      context.audit({ subject, detail: { serial: token.serial } });
      const lost = { state: 'lost', userId: token.userId, activatedAt: null } as const;
      return presentToken(context, await updateToken(context, token, lost));
    }),

    handle(hardwareTokens.reportFound, async ({ tokenId }, context) => {
      const token = await findToken(context, 'id', tokenId);
      if (token.state !== 'lost') return presentToken(context, token);
      context.audit({ subject: tokenSubject(token) });
      const found = await updateToken(context, token, { state: 'available', userId: null });
      return presentToken(context, found);
    }),
  ];
}
