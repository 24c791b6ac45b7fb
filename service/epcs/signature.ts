import { type TwoAnswers } from '#contract/epcs';
import { refusal, Refusal, type ErrorName } from '#contract/platform/core';
import { factorTraits, isBiometric, type FactorName } from '#contract/sign-in/factors';
import { provenStationKey } from '#service/people/stations';
import { signedInUser } from '#service/people/users';
import { readCompany } from '#service/platform/companies';
import type { ReadContext, WriteContext } from '#service/platform/core';
import { placeOf, staleSecret, type Factors } from '#service/sign-in/factors';
import { isPaused, refusalForKnownPerson, settleAttempt } from '#service/sign-in/flow';
import { demandCountedFactors } from './seats/signer.ts';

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

export type Sign = (context: WriteContext) => Promise<Signature | Refusal>;

/**
 * Checks some factors of the caller's. The returned step settles them in the transaction. Its refusal
 * must be returned and not thrown, so that a wrong answer is counted.
 */
export async function prepareAnswers(
  context: ReadContext,
  factors: Factors,
  answers: TwoAnswers[number][],
): Promise<(context: WriteContext) => Promise<Signature['used'] | Refusal>> {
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
    const used: Signature['used'] = [];
    for (const attempt of attempts) {
      const settled = await settleAttempt(writing, attempt);
      const field = factorTraits[attempt.factor].epcs === 'knowledge' ? 'secret' : 'code';
      if (!settled.user) return refusalForKnownPerson(settled.failure, field);
      used.push({ factor: attempt.factor, deviceId: settled.deviceId });
    }
    if (
      await staleSecret(
        writing,
        user,
        answers.map(({ factor }) => factor),
      )
    )
      throw refusal('secretExpired');
    return used;
  };
}

/** The same, for two factors of different kinds, given at a station. */
export async function prepareTwoAnswers(
  context: ReadContext,
  factors: Factors,
  answers: TwoAnswers,
): Promise<Sign> {
  const [{ factor: first }, { factor: second }] = answers;
  const objection = objectionToFactor(first, []) ?? objectionToFactor(second, [first]);
  if (objection) throw refusal(objection, { factors: `${first},${second}` });
  if ([first, second].some(isBiometric)) throw refusal('factorNotExpected');
  const settle = await prepareAnswers(context, factors, answers);
  return async (writing) => {
    // A console whose clock is five minutes out is refused here.
    await provenStationKey(writing);
    const used = await settle(writing);
    return used instanceof Refusal ? used : { used, factors: `${first},${second}` };
  };
}

/** The same, in the name of the caller's seat. */
export async function prepareSignature(
  context: ReadContext,
  factors: Factors,
  answers: TwoAnswers,
): Promise<Sign> {
  const sign = await prepareTwoAnswers(context, factors, answers);
  return async (writing) => {
    // The seats may have changed hands since the backup.
    if ((await readCompany(writing)).unreviewedSince !== null) throw refusal('restoreUnreviewed');
    const signature = await sign(writing);
    if (!(signature instanceof Refusal)) await demandCountedFactors(writing, signature.used);
    return signature;
  };
}
