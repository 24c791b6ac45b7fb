// What an EMR asks before it lets someone sign a controlled-substance prescription.
import { failureOf, isRefusal, message, refusal, Refusal } from '../../contract/core/index.ts';
import { epcs, type Credential, type Rules } from '../../contract/epcs/index.ts';
import { factorsWhere, factorTraits, type FactorName } from '../../contract/factors/index.ts';
import { userStatus } from '../../contract/users/index.ts';
import type { SigningCheck } from '../applications/index.ts';
import { handle, handleInSteps, type Handler, type ReadContext } from '../core/index.ts';
import type { Factors } from '../factors/index.ts';
import { pausesOf } from '../sessions/index.ts';
import { caselessKey, findUser, subjectOf, whyOut } from '../users/index.ts';
import { entryOf, storeEntry, type Entry } from './roster/prescriber.ts';
import {
  circumstancesOf,
  hasLapsed,
  objectionToCredential,
  presentEntry,
  validRegistrations,
  type Circumstances,
} from './roster/standing.ts';
import { objectionToFactor, prepareSignature } from './signature.ts';

const forSigning = ' epcs';
const counting = factorsWhere((traits) => traits.epcs);

/** A push is the same face or palm, asked for in another way. */
const isOf =
  (factor: FactorName) =>
  (credential: Credential): boolean =>
    credential.factor === (factorTraits[factor].enrolledAs ?? factor);

/** Throws why this factor does not count. With no device, any of the person's will do. */
export function demandCounting(
  rules: Rules | null,
  { record }: Entry,
  factor: FactorName,
  deviceId?: string,
): void {
  const candidates = record.credentials.filter(isOf(factor));
  const objections = candidates
    .filter((credential) => credential.deviceId === (deviceId ?? credential.deviceId))
    .map((credential) => objectionToCredential(rules, credential));
  if (objections.includes(null)) return;
  const lacksReport = factorTraits[factor].epcs === 'biometric' && !rules?.laboratoryReports.length;
  throw refusal(objections[0] ?? (lacksReport ? 'noLaboratoryReport' : 'factorNotWitnessed'), {
    factor,
  });
}

async function findActive(
  context: ReadContext,
  userId: string,
): Promise<{ entry: Entry; around: Circumstances }> {
  const [entry, around] = [await entryOf(context, userId), await circumstancesOf(context)];
  if (!entry) throw refusal('notPrescriber');
  if (entry.user.status !== userStatus.active) throw refusal('accountInactive');
  if (around.awaitsRestoreReview) throw refusal('restoreUnreviewed');
  if (hasLapsed(entry, around)) throw refusal('registrationExpired');
  if (entry.suspendedFor)
    throw refusal('prescriberSuspended', { why: message('suspensionReasons', entry.suspendedFor) });
  if (entry.grantedAt === null)
    throw refusal('prescriberNotActive', {
      why: message('prescriberStates', presentEntry(entry, around).state),
    });
  return { entry, around };
}

export const signingCheck: SigningCheck = {
  async userNameOf({ db }, emrId) {
    const user = await db
      .selectFrom('users')
      .select('userName')
      .where(
        'id',
        'in',
        db.selectFrom('prescribers').select('userId').where('emrKey', '=', caselessKey(emrId)),
      )
      .where('status', '!=', userStatus.deleted)
      .executeTakeFirst();
    if (!user) throw refusal('notPrescriber');
    return user.userName;
  },

  tighten: (ordinary) => ({
    ...ordinary,
    // What was proven for a sign-in counts for nothing here.
    startedBy: ordinary.startedBy + forSigning,
    sourceName: message('guessSources', 'signing', {
      application: ordinary.application?.name ?? '',
    }),
    event: 'epcsChecked',
    firstFactors: counting,
    objectionTo: objectionToFactor,

    // The company's policy can still deny. It cannot ask for less.
    async decide(context, situation) {
      const decision = await ordinary.decide(context, situation);
      if (decision.denial) return decision;
      await findActive(context, situation.user.id);
      return { ...decision, first: counting, after: () => Promise.resolve(counting) };
    },

    async checkDevice(context, user, factor, deviceId) {
      const { entry, around } = await findActive(context, user.id);
      demandCounting(around.rules, entry, factor, deviceId ?? factor);
    },

    async complete(context, user, proven, detail) {
      const verified = await ordinary.complete(context, user, proven, detail);
      if (verified instanceof Refusal) return verified;
      const { entry, around } = await findActive(context, user.id);
      await storeEntry(context, { ...entry, lastCheckAt: context.now });
      context.audit({
        event: 'epcsChecked',
        subject: subjectOf(user),
        detail: { factors: proven.join(), ...detail },
      });
      return {
        ...verified,
        prescriber: { ...entry.details, registrations: validRegistrations(entry, around) },
      };
    },
  }),
};

export function checkHandlers(factors: Factors): Handler[] {
  return [
    handle(epcs.tryCheck, async ({ uniqueUserId, factors: [first, second] }, context) => {
      const user = await findUser(context, uniqueUserId);
      try {
        const out = whyOut(user, context.now);
        const isPaused = (await pausesOf(context, user)).some(
          ({ source, guessed }) =>
            source.endsWith(forSigning) &&
            [first, second].some((factor) => factorTraits[factor].guessedAs === guessed),
        );
        if (out ?? isPaused) throw refusal(out ?? 'accountLocked');
        const { entry, around } = await findActive(context, user.id);
        const objection = objectionToFactor(first, []) ?? objectionToFactor(second, [first]);
        if (objection) throw refusal(objection);
        for (const factor of [first, second]) demandCounting(around.rules, entry, factor);
        return { refusal: null };
      } catch (error) {
        if (!isRefusal(error)) throw error;
        return { refusal: failureOf(error) };
      }
    }),

    handleInSteps(epcs.checkOwn, async ({ answers }, reading) => {
      const sign = await prepareSignature(reading, factors, answers);
      return async (context) => {
        const { entry, around } = await findActive(context, context.actor.id ?? '');
        const signature = await sign(context);
        if (signature instanceof Refusal) return signature;
        for (const { factor, deviceId } of signature.used)
          demandCounting(around.rules, entry, factor, deviceId);
        context.audit({ subject: subjectOf(entry.user), detail: { factors: signature.factors } });
        return {};
      };
    }),
  ];
}
