import type { Verified } from '#contract/access/applications';
import { isRefusal, message, refusal, Refusal } from '#contract/platform/core';
import { factorsThatBegin, type FactorName } from '#contract/sign-in/factors';
import { fullName, subjectOf } from '#service/people/users';
import type { SignInRules } from '#service/sign-in/decision';
import { staleSecret, type Place } from '#service/sign-in/factors';
import { recordSignIn, whereabouts, type EntryPoint } from '#service/sign-in/flow';
import { subjectOfApplication, type ApplicationRow } from './application.ts';

export function applicationEntryPoint(
  { factors, decide }: SignInRules,
  application: ApplicationRow,
  place: Place,
): EntryPoint<Verified> {
  return {
    factors,
    application: subjectOfApplication(application),
    place,
    startedBy: `application:${application.id}`,
    sourceName: message('guessSources', 'application', { application: application.name }),
    firstFactors: factorsThatBegin('application'),
    decide,

    async complete(context, user, proven, detail) {
      // An application has no screen on which to choose a new one.
      if (await staleSecret(context, user, proven)) {
        const [subject, failure] = [subjectOf(user), 'secretExpired' as const];
        context.audit({ subject, failure, detail: { factors: proven.join(), ...detail } });
        return refusal(failure);
      }
      await recordSignIn(context, user, proven, detail);
      const person = { ...user, uniqueUserId: user.id, fullName: fullName(user) };
      return { state: 'verified', user: person, factors: proven };
    },
  };
}

/** A thrown refusal is logged with its details alone, which must then say where it happened. */
export function placed(error: unknown, entryPoint: EntryPoint, factor?: FactorName): unknown {
  if (!isRefusal(error) || error.failure.error === 'invalidInput') return error;
  const facts = Object.entries<unknown>({ factor, ...whereabouts(entryPoint) }).filter(
    (fact): fact is [string, string] => typeof fact[1] === 'string',
  );
  const details = { ...error.failure.details, ...Object.fromEntries(facts) };
  return new Refusal({ ...error.failure, details });
}
