// The word lists take 16 MB, so they are loaded only when a secret is first set.
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { invalidFields, message } from '#contract/platform/core';
import {
  commonPinsIn,
  guessabilityOf,
  guessingProblem,
  type Estimator,
  type KnownNames,
} from '#contract/sign-in/factors';
import type { UserRow } from '#service/people/users';
import { readCompany } from '#service/platform/companies';
import type { ReadContext } from '#service/platform/core';

let estimator: Promise<Estimator> | undefined;
let commonPins: Promise<Set<string>> | undefined;

/** In steps, so that other requests are answered between them. */
async function loadEstimator(): Promise<Estimator> {
  const { ZxcvbnFactory } = await import('@zxcvbn-ts/core');
  const common = await import('@zxcvbn-ts/language-common');
  const english = await import('@zxcvbn-ts/language-en');
  await yieldToEventLoop();
  const dictionary = { ...common.dictionary, ...english.dictionary };
  return new ZxcvbnFactory({ dictionary, graphs: common.adjacencyGraphs });
}

/** What a person's password must not be made of. */
export async function namesKnownOf(context: ReadContext, user: UserRow): Promise<string[]> {
  return [(await readCompany(context)).name, user.firstName, user.lastName, user.userName];
}

/** `field` is where it was typed. */
export async function refuseIfWeakPassword(
  password: string,
  names: KnownNames,
  field = 'password',
): Promise<void> {
  estimator ??= loadEstimator();
  const problem = guessingProblem(guessabilityOf(await estimator, password, names));
  if (problem) throw invalidFields({ [field]: problem });
}

export async function refuseIfCommonPin(pin: string, user: UserRow, field: string): Promise<void> {
  commonPins ??= import('@zxcvbn-ts/language-common').then(({ dictionary }) =>
    commonPinsIn(dictionary['passwords-common']),
  );
  // Their number is often printed on the badge itself.
  if ((await commonPins).has(pin) || pin === user.employeeNumber?.replace(/\D/g, ''))
    throw invalidFields({ [field]: message('fields', 'pinGuessable') });
}
