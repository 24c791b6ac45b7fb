// What the enroller vouches for: who the person is, and that the factors are in their hands.
import {
  invalidFields,
  message,
  refusal,
  type ParsedInputOf,
} from '../../../contract/core/index.ts';
import { enrolmentLine, type Mode, type Rules } from '../../../contract/epcs/index.ts';
import { heldFactors } from '../../../contract/factors/index.ts';
import { userStatus } from '../../../contract/users/index.ts';
import { handle, type Handler, type ReadContext } from '../../core/index.ts';
import { challengesFor, type Factors } from '../../factors/index.ts';
import { requireApprovedStation } from '../../stations/index.ts';
import { fullName, signedInUser, subjectOf } from '../../users/index.ts';
import { findEntry, reviseEntry, type Entry } from '../roster/prescriber.ts';
import { circumstancesOf, hasTwoKinds } from '../roster/standing.ts';
import { demandSeat, readEpcsSettings, rulesIn, stampOf } from '../settings.ts';

export async function findToWitness(
  context: ReadContext,
  userId: string,
): Promise<{ entry: Entry; rules: Rules }> {
  const entry = await findEntry(context, userId);
  const rules = rulesIn(await readEpcsSettings(context));
  if (userId === context.actor.id) throw refusal('ownEpcsRecord');
  demandSeat(context, rules, ['proof']);
  if (entry.user.status !== userStatus.active)
    throw refusal('userInactive', { name: fullName(entry.user) });
  return { entry, rules };
}

type Proofing = ParsedInputOf<typeof enrolmentLine.proof>;

/** What of the input belongs to this mode. All of that must be there. */
function findingsOf(mode: Mode, input: Proofing, { details }: Entry) {
  const { photoId, sawLicence, sawRegistration, provider, reference } = input;
  const needed =
    mode === 'practice'
      ? { provider, reference }
      : { photoId, sawLicence, sawRegistration, number: details.licence?.number };
  const missing = Object.entries(needed).filter(([, value]) => !value);
  if (missing.length > 0)
    throw invalidFields(
      Object.fromEntries(missing.map(([field]) => [field, message('fields', 'required')])),
    );
  return mode === 'practice' ? { provider, reference } : { photoId };
}

export function witnessHandlers(factors: Factors): Handler[] {
  return [
    handle(enrolmentLine.proof, async (input, context) => {
      const { entry: found, rules } = await findToWitness(context, input.uniqueUserId);
      await requireApprovedStation(context);
      if ((input.version ?? found.version) !== found.version) throw refusal('recordChanged');
      const details = { ...found.details, licence: found.details.licence ?? input.licence ?? null };
      const entry = { ...found, details };
      const findings = findingsOf(rules.mode, input, entry);
      const around = await circumstancesOf(context);
      // One whose facility is not yet on record can be proofed, and waits for that at approval.
      const isCurrent = details.registrations.some(({ expiry }) => (expiry ?? '') >= around.today);
      if (!isCurrent || (details.licence?.expiry ?? around.today) < around.today)
        throw refusal('registrationExpired');

      await reviseEntry(context, entry, {
        record: { ...entry.record, proofing: { ...stampOf(context), ...findings } },
      });
      context.audit({
        subject: subjectOf(entry.user),
        detail: { ...findings, licence: details.licence?.number },
      });
      return {};
    }),

    handle(enrolmentLine.attest, async ({ uniqueUserId, version, models }, context) => {
      const { entry, rules } = await findToWitness(context, uniqueUserId);
      await requireApprovedStation(context);
      // For someone who has no second factor, a password passes for a fresh one.
      if (
        (await challengesFor(context, factors, await signedInUser(context), heldFactors)).length ===
        0
      )
        throw refusal('ownSecondFactorNeeded');
      const { record } = entry;
      if (!record.proofing) throw refusal('proofingNeeded');
      if (!record.terms) throw refusal('agreementNeeded');
      if (version !== entry.version) throw refusal('recordChanged');

      const attested = stampOf(context);
      const credentials = record.credentials.map((credential) => {
        // A hardware token's make is the stock's, whatever anyone says.
        const isTold = credential.factor === 'totp' || credential.factor === 'passkey';
        const model = credential.model ?? (isTold ? (models[credential.deviceId] ?? null) : null);
        // One that was attested with no model can be given one later.
        const isSettled = credential.attested && model === credential.model;
        return isSettled ? credential : { ...credential, model, attested };
      });
      if (!hasTwoKinds(rules, credentials)) throw refusal('twoFactorsNeeded');
      await reviseEntry(context, entry, { record: { ...record, credentials } });
      const added = credentials.filter((credential) => credential.attested === attested);
      const make = added.flatMap(({ model }) => model ?? []).join(', ') || undefined;
      context.audit({
        subject: subjectOf(entry.user),
        detail: { factors: added.map(({ factor }) => factor).join(), make },
      });
      return {};
    }),
  ];
}
