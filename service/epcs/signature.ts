import { refusal, type ErrorName, type Refusal } from '../../contract/core/index.ts';
import { type TwoAnswers } from '../../contract/epcs/index.ts';
import { factorTraits, isBiometric, type FactorName } from '../../contract/factors/index.ts';
import type { ReadContext, WriteContext } from '../core/index.ts';
import { placeOf, staleSecret, type Factors } from '../factors/index.ts';
import { isPaused, refusalForKnownPerson, settleAttempt } from '../sessions/index.ts';
import { provenStationKey } from '../stations/index.ts';
import { signedInUser } from '../users/index.ts';

export function objectionToFactor(
  factor: FactorName,
  proven: readonly FactorName[],
): ErrorName | undefined {
  if (!factorTraits[factor].epcs) return 'factorDoesNotCount';
  return proven.some((other) => factorTraits[other].epcs === factorTraits[factor].epcs)
    ? 'sameKindOfFactor'
    : undefined;
}

export interface Signature {
  used: { factor: FactorName; deviceId: string | undefined }[];
  /** For the log. */
  factors: string;
}

/**
 * Checks two factors of the caller's. The returned step settles them in the transaction. Its refusal
 * must be returned and not thrown, so that a wrong answer is counted.
 */
export async function prepareSignature(
  context: ReadContext,
  factors: Factors,
  answers: TwoAnswers,
): Promise<(context: WriteContext) => Promise<Signature | Refusal>> {
  const [{ factor: first }, { factor: second }] = answers;
  const objection = objectionToFactor(first, []) ?? objectionToFactor(second, [first]);
  if (objection) throw refusal(objection, { factors: `${first},${second}` });
  if ([first, second].some(isBiometric)) throw refusal('factorNotExpected');

  const user = await signedInUser(context);
  const occasion = {
    key: '',
    purpose: 'freshFactor',
    askedBy: null,
    place: placeOf(context.request),
  } as const;
  const attempts = await Promise.all(
    answers.map(async ({ factor, answer }) => ({
      userId: user.id,
      factor,
      verdict: await factors[factor].verify(context, user, answer, {
        ...occasion,
        isPaused: await isPaused(context, user, factor),
      }),
    })),
  );

  return async (writing) => {
    // A console whose clock is five minutes out is refused here.
    await provenStationKey(writing);
    const used: Signature['used'] = [];
    for (const attempt of attempts) {
      const settled = await settleAttempt(writing, attempt);
      const field = factorTraits[attempt.factor].epcs === 'knowledge' ? 'secret' : 'code';
      if (!settled.user) return refusalForKnownPerson(settled.failure, field);
      used.push({ factor: attempt.factor, deviceId: settled.deviceId });
    }
    if (await staleSecret(writing, user, [first, second])) throw refusal('secretExpired');
    return { used, factors: `${first},${second}` };
  };
}
