// What an EMR asks before it lets someone sign a controlled-substance prescription.
import { type Credential, type Rules } from '#contract/epcs';
import { userStatus } from '#contract/people/users';
import { message, refusal, Refusal } from '#contract/platform/core';
import { factorsWhere, factorTraits, type FactorName } from '#contract/sign-in/factors';
import type { SigningCheck } from '#service/access/applications';
import { caselessKey, subjectOf, userNamed } from '#service/people/users';
import { type ReadContext } from '#service/platform/core';
import { entryOf, readRoster, storeEntry, type Entry } from './roster/prescriber.ts';
import {
  circumstancesOf,
  hasLapsed,
  isRenamed,
  objectionToCredential,
  presentEntry,
  signingName,
  validRegistrations,
  type Circumstances,
} from './roster/standing.ts';
import { objectionToFactor } from './signature.ts';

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

/** An EMR that asks for one doctor by name must not be answered by another who has taken that name. */
async function hasAnothersName(context: ReadContext, entry: Entry): Promise<boolean> {
  if (!isRenamed(entry)) return false;
  return (await readRoster(context)).some(
    ({ user, record: { proofing } }) =>
      user.id !== entry.user.id &&
      caselessKey(proofing?.userName ?? '') === caselessKey(entry.user.userName),
  );
}

export async function findActive(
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
  if (await hasAnothersName(context, entry)) throw refusal('nameNotWitnessed');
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
      .executeTakeFirstOrThrow(() => refusal('notPrescriber'));
    return user.userName;
  },

  async presentNameOf(context, userName) {
    if (await userNamed(context, userName)) return userName;
    // The engines lower only plain letters alike, so the rest is compared below.
    const pattern = userName.toLowerCase().replace(/[^a-z0-9]/g, '%');
    const likely = await context.db
      .selectFrom('prescribers')
      .select('userId')
      .where((row) => row(row.fn<string>('lower', ['record']), 'like', `%"username":"${pattern}"%`))
      .execute();
    const [renamed, rival] = (
      await readRoster(
        context,
        likely.map(({ userId }) => userId),
      )
    ).filter(
      ({ user, record }) =>
        user.status !== userStatus.deleted &&
        caselessKey(record.proofing?.userName ?? '') === caselessKey(userName),
    );
    return renamed && !rival ? renamed.user.userName : userName;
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
        user: { ...verified.user, fullName: signingName(entry) },
        prescriber: { ...entry.details, registrations: validRegistrations(entry, around) },
      };
    },
  }),
};
