// The person's own turn, on the confined screen.
import { enrolmentLine, type LineStep, type Turn } from '#contract/epcs';
import { kindOf } from '#contract/platform/capture';
import { fold, invalidFields, message, refusal, type ParsedInputOf } from '#contract/platform/core';
import { askForCapture, isKindOn, startBiometricEnrolment } from '#service/methods/biometrics';
import { requireApprovedStation } from '#service/people/stations';
import {
  findManagedUser,
  findUser,
  fullName,
  presentUser,
  refuseIfOwnAccount,
  subjectOf,
  type UserRow,
} from '#service/people/users';
import { readSettings } from '#service/platform/companies';
import {
  demand,
  handle,
  handleInSteps,
  hashToken,
  isoTime,
  type Handler,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import {
  placeOf,
  staleSecret,
  startFlow,
  verifyIfNeeded,
  type Factors,
  type Occasion,
} from '#service/sign-in/factors';
import { refusalForKnownPerson, settleAttempt } from '#service/sign-in/flow';
import { noteTested, untestedOf } from '../credentials.ts';
import { newFactorsOf, vouchWith } from '../new-factors.ts';
import { reviseEntry, type Entry } from '../roster/prescriber.ts';
import { readEpcsSettings } from '../settings.ts';
import { beginTurn, skip, takeUp, userIdOfTurn } from './desks.ts';
import { lineIn, stepsOf } from './steps.ts';
import { findToWitness } from './witness.ts';

async function findProofed(context: ReadContext, factors: Factors, userId: string): Promise<Entry> {
  const { entry } = await findToWitness(context, factors, userId);
  if (!entry.record.proofing) throw refusal('proofingNeeded');
  return entry;
}

const entryOfTurn = async (
  context: ReadContext,
  factors: Factors,
  turnId: string,
): Promise<Entry> => findProofed(context, factors, await userIdOfTurn(context, turnId));

/** A title or a middle name may come and go, and the first name may be an initial. */
function isSignatureOf({ firstName, lastName, userName }: UserRow, signature: string): boolean {
  // Some scripts put no space between the names, and some people none inside one.
  const lettersOf = (text: string): string => fold(text).replace(/[^\p{L}\p{N}]/gu, '');
  const family = lettersOf(lastName || firstName || userName);
  const [initial = ''] = lastName ? lettersOf(firstName) : '';
  const words = signature.split(/[\s.,]+/).map(lettersOf);
  return (
    words.join('').includes(family) &&
    (words.some((word) => word.startsWith(initial)) || words.join('').includes(family + initial))
  );
}

const occasionOf = ({ actor, request }: ReadContext, turnId: string): Occasion => ({
  key: hashToken(turnId),
  purpose: 'deskCheck',
  askedBy: actor.name,
  place: placeOf(request),
});

async function startTurn(
  context: WriteContext,
  factors: Factors,
  { lineId, uniqueUserId, verification }: ParsedInputOf<typeof enrolmentLine.startTurn>,
): Promise<Turn> {
  const line = lineIn(await readEpcsSettings(context), lineId);
  // So that a prescriber's refused turn is in the EPCS log.
  if (!line.groupId) context.attempts('factorTested');
  const user = await findUser(context, uniqueUserId);
  const entry = line.groupId ? undefined : await findProofed(context, factors, user.id);
  refuseIfOwnAccount(context, user);
  await takeUp(context, user.id, 'test');
  // A doctor who owns the practice, or holds a seat, sets their own factors and is still witnessed.
  if (entry && !(await presentUser(context, user)).canManage)
    for (const step of ['biometric', 'pin'] as const) await skip(context, user.id, step);
  const steps = await stepsOf(context, factors, line, { user, entry });
  const isDue = (wanted: LineStep): boolean =>
    steps.some(({ step, state }) => step === wanted && state === 'due');
  const kind = kindOf(line.part);
  const capturing = isDue('biometric') && (await isKindOn(context, kind));
  if (isDue('biometric') && !capturing) await skip(context, user.id, 'biometric');

  // Setting a factor changes the account. Only watching one at work does not.
  const names = [...(capturing ? [kind] : []), ...(isDue('pin') ? (['pin'] as const) : [])];
  for (const name of names) demand(context, factors[name].permissions.enrol);
  if (names.length > 0) await findManagedUser(context, user.id);
  const verified = await verifyIfNeeded(context, factors, user, {
    names,
    verification: names.length > 0 ? verification : undefined,
  });
  if (isDue('pin'))
    context.audit({ subject: subjectOf(user), detail: { factors: 'pin', ...verified } });
  if (entry && !capturing) await requireApprovedStation(context);

  const flow = { kind: 'enrolment' as const, userId: user.id, startedBy: context.actor.id ?? '' };
  const who = { fullName: fullName(user), userName: user.userName };
  return {
    turnId: await beginTurn(context, user.id),
    fullName: who.fullName,
    terms: isDue('terms') ? message('prescribers', 'terms') : null,
    biometric: capturing ? await startBiometricEnrolment(context, user, line.part, verified) : null,
    secrets: isDue('pin')
      ? {
          ...who,
          flowId: await startFlow(context, { ...flow, factors: ['pin'] }),
          factors: ['pin'],
          rules: await readSettings(context),
        }
      : null,
    hasTests: !!entry,
  };
}

export function turnHandlers(factors: Factors): Handler[] {
  return [
    handle(enrolmentLine.startTurn, (input, context) => startTurn(context, factors, input)),

    handle(enrolmentLine.declineBiometric, async ({ turnId, isFinal }, context) => {
      await skip(context, await userIdOfTurn(context, turnId), 'biometric', {
        isDeclined: isFinal,
      });
    }),

    handle(enrolmentLine.endTests, async ({ turnId }, context) => {
      await skip(context, await userIdOfTurn(context, turnId), 'test');
    }),

    handle(enrolmentLine.signTerms, async ({ turnId, signature }, context) => {
      const entry = await entryOfTurn(context, factors, turnId);
      if (!isSignatureOf(entry.user, signature))
        throw invalidFields({
          signature: message('fields', 'ownName', { name: fullName(entry.user) }),
        });
      const terms = { signature, text: message('prescribers', 'terms'), at: isoTime(context.now) };
      await reviseEntry(context, entry, { record: { ...entry.record, terms } });
      context.audit({ subject: subjectOf(entry.user), detail: { signature } });
    }),

    handle(enrolmentLine.tests, async ({ turnId }, context) => {
      const entry = await entryOfTurn(context, factors, turnId);
      return {
        rows: await untestedOf(context, factors, entry),
        vouching: await newFactorsOf(context, factors, entry.user, { inLine: true }),
      };
    }),

    handle(enrolmentLine.promptTest, async ({ turnId, factor }, context) => {
      const { user } = await entryOfTurn(context, factors, turnId);
      context.audit({ subject: subjectOf(user), detail: { factor, purpose: 'deskCheck' } });
      return askForCapture(context, user, occasionOf(context, turnId), factor);
    }),

    handleInSteps(enrolmentLine.test, async ({ turnId, factor, answer, shown }, reading) => {
      const found = await entryOfTurn(reading, factors, turnId);
      const isUntested = (await untestedOf(reading, factors, found)).some(
        (held) => held.factor === factor,
      );
      const vouching = await newFactorsOf(reading, factors, found.user, { inLine: true });
      if (!isUntested && !vouching?.by.includes(factor)) throw refusal('factorNotExpected');
      const verdict = await factors[factor].verify(
        reading,
        found.user,
        answer,
        occasionOf(reading, turnId),
      );

      return async (context) => {
        const entry = await entryOfTurn(context, factors, turnId);
        const attempt = await settleAttempt(context, { userId: entry.user.id, factor, verdict });
        if (!attempt.user) return refusalForKnownPerson(attempt.failure);
        // The help desk has seen a temporary password.
        if (await staleSecret(context, entry.user, [factor])) throw refusal('secretExpired');
        const deviceId = attempt.deviceId ?? factor;
        const held = (await untestedOf(context, factors, entry)).find(
          (one) => one.deviceId === deviceId,
        );
        if (held) await noteTested(context, entry, held);
        // Someone who is asked to test a new token, and presses their old one, has agreed to nothing.
        const isMeant = shown ? shown.length > 0 : !!held || !isUntested;
        const hasVouched =
          isMeant &&
          (await vouchWith(context, factors, entry.user, { deviceId, shown, inLine: true }));
        if (!held && !hasVouched) throw refusal(isUntested ? 'otherDevice' : 'factorDoesNotVouch');
        return {};
      };
    }),
  ];
}
