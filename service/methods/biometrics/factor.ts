import { requestDigits } from '#contract/methods/biometrics';
import { partsOf, type BiometricKind } from '#contract/platform/capture';
import { refusal } from '#contract/platform/core';
import type { BiometricFactor, FactorName, Prompt } from '#contract/sign-in/factors';
import type { UserRow } from '#service/people/users';
import {
  allRows,
  factorLookup,
  randomDigits,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import {
  openPrompt,
  secretOf,
  takeApproval,
  type Factor,
  type Occasion,
} from '#service/sign-in/factors';
import { refuseIfPaused } from './attempts.ts';
import { isKindOn, refuseIfOff } from './settings.ts';
import { deviceIdOf, removeTemplates, templateAt, templatesOf } from './templates.ts';

/** Long enough to walk to a station. */
const promptSeconds = 300;
const mostWaiting = 500;

const pushes: FactorName[] = ['facePush', 'palmPush'];

export const kindOfFactor = (factor: FactorName): BiometricKind =>
  factor === 'face' || factor === 'facePush' ? 'face' : 'palm';

export function waitingPushes({ db, now }: ReadContext) {
  return db
    .selectFrom('prompts')
    .selectAll()
    .where('expiresAt', '>', now)
    .where('state', '=', 'waiting')
    .where('factor', 'in', pushes);
}

/** The person types it at a station, which is thereby told whose capture this is and lists nobody. */
async function unusedNumber(context: ReadContext): Promise<string> {
  const waiting = await waitingPushes(context).execute();
  if (waiting.length >= mostWaiting) throw refusal('tooManyPrompts', { minutes: 1 });
  const taken = new Set(waiting.map((prompt) => secretOf(context, prompt)));
  for (;;) {
    const number = randomDigits(requestDigits);
    if (!taken.has(number)) return number;
  }
}

const enrolledParts = factorLookup(
  (db, userId) => db.selectFrom('biometricTemplates').select('part').where('userId', '=', userId),
  allRows,
);

export async function hasTemplate(
  context: ReadContext,
  user: UserRow,
  kind: BiometricKind,
): Promise<boolean> {
  return (await enrolledParts(context, user.id)).some(({ part }) => partsOf(kind).includes(part));
}

/** A station approves the prompt, with a capture that matches. */
export async function askForCapture(
  context: WriteContext,
  user: UserRow,
  occasion: Occasion,
  factor: BiometricFactor,
): Promise<Prompt> {
  const kind = kindOfFactor(factor);
  await refuseIfOff(context, kind);
  if (!(await hasTemplate(context, user, kind))) throw refusal('templateNotFound');
  await refuseIfPaused(context, user, kind);
  const number = pushes.includes(factor) ? await unusedNumber(context) : undefined;
  const what = { factor, secret: number, lastsSeconds: promptSeconds };
  return { ...(await openPrompt(context, user, occasion, what)), number };
}

export function biometricFactor(factor: BiometricFactor): Factor {
  const kind = kindOfFactor(factor);
  const input = pushes.includes(factor) ? 'station' : 'camera';
  return {
    permissions: { enrol: 'biometrics.enrol', remove: 'biometrics.enrol' },

    isAvailable: (context) => isKindOn(context, kind),

    marked: { mark: kind },

    holders: ({ db }) =>
      db.selectFrom('biometricTemplates').select('userId').where('part', 'in', partsOf(kind)),

    challenge: async (context, user) =>
      (await hasTemplate(context, user, kind)) ? { factor, input } : null,

    devices: async (context, user) =>
      (await templatesOf(context, user, partsOf(kind))).map((template) => ({
        id: templateAt(template, deviceIdOf(template)),
        label: template.camera,
        model: template.engine,
      })),

    prompt(context, user, occasion) {
      // A video can pass for a face, so that is not enough for the changes that need a fresh factor.
      if (occasion.purpose === 'freshFactor') throw refusal('factorNotExpected');
      return askForCapture(context, user, occasion, factor);
    },

    verify: (_, user, promptId, occasion) =>
      Promise.resolve(async (context, answeredBy) =>
        user && (await hasTemplate(context, user, kind))
          ? takeApproval(context, user, { factor, promptId, occasion }, answeredBy)
          : 'factorNotEnrolled',
      ),

    remove: async (context, user) =>
      void (await removeTemplates(context, user, partsOf(kind), 'removed')),
  };
}
