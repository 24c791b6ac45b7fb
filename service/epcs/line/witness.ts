// What the enroller vouches for: who the person is, and that the factors are in their hands.
import { enrolmentLine, type Credential, type Mode, type Rules } from '#contract/epcs';
import { userStatus } from '#contract/people/users';
import { invalidFields, message, refusal, type ParsedInputOf } from '#contract/platform/core';
import { factorTraits, heldFactors } from '#contract/sign-in/factors';
import { requireApprovedStation } from '#service/people/stations';
import { fullName, signedInUser, subjectOf } from '#service/people/users';
import { handle, type Handler, type ReadContext, type WriteContext } from '#service/platform/core';
import { challengesFor, type Factors } from '#service/sign-in/factors';
import { heldBy, nameOf } from '../held.ts';
import { tell } from '../notices.ts';
import { findEntry, reviseEntry, type Entry } from '../roster/prescriber.ts';
import { asIfApproved, circumstancesOf, hasTwoKinds, isCertified } from '../roster/standing.ts';
import { vouchedBy } from '../seats/second-person.ts';
import { isSeatHolderThemself, settleSigner, signerOf } from '../seats/signer.ts';
import { demandSeat, readEpcsSettings, rulesIn, stampOf } from '../settings.ts';
import { isEstablished } from '../new-factors.ts';

export async function findToWitness(
  context: ReadContext,
  factors: Factors,
  userId: string,
): Promise<{ entry: Entry; rules: Rules }> {
  const entry = await findEntry(context, userId);
  const rules = rulesIn(await readEpcsSettings(context));
  if (userId === context.actor.id) throw refusal('ownEpcsRecord');
  demandSeat(context, rules, ['proof']);
  if (!(await isSeatHolderThemself(context, factors))) throw refusal('seatFactorUnconfirmed');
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

async function noteAttested(
  context: WriteContext,
  factors: Factors,
  { user }: Entry,
  added: Credential[],
): Promise<void> {
  const listed = (credentials: Credential[]): string =>
    credentials.map(({ factor }) => factor).join();
  context.audit({
    subject: subjectOf(user),
    detail: {
      factors: listed(added),
      make: added.flatMap(({ model }) => model ?? []).join(', ') || undefined,
      awaiting: listed(added.filter(({ awaitsApproval }) => awaitsApproval)) || undefined,
    },
  });
  if (added.length > 0) {
    const names = added.map(nameOf);
    await tell(
      context,
      user,
      message('epcsNotices', 'newFactors', { by: context.actor.name, names: names.join(', ') }),
    );
  }
  // A seat holder who gave their own word in the line now has the enroller's too.
  const signer = await signerOf(context, user.id);
  if (signer?.change?.vouchers.some(({ byId }) => byId === user.id))
    await settleSigner(context, factors, signer, vouchedBy(signer.change, stampOf(context)));
}

export function witnessHandlers(factors: Factors): Handler[] {
  return [
    handle(enrolmentLine.proof, async (input, context) => {
      const { entry: found, rules } = await findToWitness(context, factors, input.uniqueUserId);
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
        record: {
          ...entry.record,
          proofing: {
            ...stampOf(context),
            ...findings,
            fullName: fullName(entry.user),
            userName: entry.user.userName,
          },
        },
      });
      context.audit({
        subject: subjectOf(entry.user),
        detail: { ...findings, licence: details.licence?.number },
      });
    }),

    handle(enrolmentLine.attest, async ({ uniqueUserId, version, models }, context) => {
      const { entry, rules } = await findToWitness(context, factors, uniqueUserId);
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
      const isLater = await isEstablished(context, rules, entry);
      const held = await heldBy(context, factors, entry.user);
      const credentials = record.credentials.map((credential) => {
        const { factor, deviceId } = credential;
        // A hardware token's make is the stock's, whatever anyone says.
        const isTold = factor === 'totp' || factor === 'passkey';
        const offered = isTold
          ? models[deviceId]
          : held.find((one) => one.deviceId === deviceId)?.model;
        // One that was attested with no model that counts can be given one later.
        const isOpen =
          factorTraits[factor].epcs === 'token' && !isCertified(rules, credential.model);
        const model = (isOpen ? offered : undefined) ?? credential.model;
        if (credential.attested && model === credential.model) return credential;
        const awaitsApproval = isLater && !record.accepted?.includes(deviceId);
        return { ...credential, model, attested, ...(awaitsApproval && { awaitsApproval }) };
      });
      const revised = { ...entry, record: { ...record, credentials } };
      if (!hasTwoKinds(rules, asIfApproved(revised).record.credentials))
        throw refusal('twoFactorsNeeded');
      await reviseEntry(context, entry, revised);
      await noteAttested(
        context,
        factors,
        revised,
        credentials.filter((one) => one.attested === attested),
      );
    }),
  ];
}
