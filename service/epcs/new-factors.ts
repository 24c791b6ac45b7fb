// A factor that comes after a prescriber's first two, or to a seat holder from someone else, and the person's own word for it.
import type { Credential, Rules } from '#contract/epcs';
import { refusal } from '#contract/platform/core';
import type { FactorName } from '#contract/sign-in/factors';
import { subjectOf, type UserRow } from '#service/people/users';
import type { AuditEntry, ReadContext, WriteContext } from '#service/platform/core';
import type { Factors } from '#service/sign-in/factors';
import { heldBy, showingWhoTheyAre, type Held } from './held.ts';
import { entryOf, reviseEntry, type Entry } from './roster/prescriber.ts';
import { objectionToCredential } from './roster/standing.ts';
import { vouchedBy } from './seats/second-person.ts';
import { idsOf, kindOf, settleSigner, signerOf, unconfirmedOf } from './seats/signer.ts';
import { readEpcsSettings, stampOf } from './settings.ts';

export const awaitingApproval = ({ record }: Entry): Credential[] =>
  record.credentials.filter(({ awaitsApproval }) => awaitsApproval);

/**
 * Whether what is attested from now on waits for a second word. An approval covers only a first
 * enrolment, or one that begins again because nothing is left by which they could be known.
 */
export async function isEstablished(
  context: ReadContext,
  rules: Rules | null,
  { user, record, grantedAt }: Entry,
): Promise<boolean> {
  const counting = record.credentials.filter((one) => !objectionToCredential(rules, one));
  return grantedAt !== null || (await showingWhoTheyAre(context, user, counting)).length > 0;
}

export async function acceptFactors(
  context: WriteContext,
  entry: Entry,
  detail: AuditEntry['detail'],
): Promise<Entry> {
  const accepted = awaitingApproval(entry);
  if (accepted.length === 0) return entry;
  context.audit({
    event: 'factorsAccepted',
    subject: subjectOf(entry.user),
    detail: { factors: accepted.map(({ factor }) => factor).join(), ...detail },
  });
  const credentials = entry.record.credentials.map(
    ({ awaitsApproval: _, ...credential }) => credential,
  );
  return reviseEntry(context, entry, { record: { ...entry.record, credentials } });
}

/** Each has what waits for the person's word, and the devices that can give it. */
type Question = Record<'newFactors' | 'by', Held[]>;

/** `inLine` adds those that are yet to be attested. */
async function questionsFor(
  context: ReadContext,
  factors: Factors,
  user: UserRow,
  { inLine }: { inLine: boolean },
): Promise<{ signing?: Question | undefined; seat?: Question | undefined }> {
  const [entry, signer] = [await entryOf(context, user.id), await signerOf(context, user.id)];
  const asksSeat = signer?.change?.vouchers.every(({ byId }) => byId !== user.id);
  if (!entry && !asksSeat) return {};
  const [held, { rules }] = [await heldBy(context, factors, user), await readEpcsSettings(context)];
  const among = (ids: string[]): Held[] => held.filter(({ deviceId }) => ids.includes(deviceId));
  const showing = idsOf(await showingWhoTheyAre(context, user, held));
  const askable = (question: Question): Question | undefined => {
    const by = question.by.filter(
      ({ factor, deviceId }) => kindOf(factor) && showing.includes(deviceId),
    );
    return question.newFactors.length > 0 && by.length > 0 ? { ...question, by } : undefined;
  };

  const { credentials = [], accepted = [] } = entry?.record ?? {};
  const settled = idsOf(
    credentials.filter(({ attested, awaitsApproval }) => attested && !awaitsApproval),
  );
  const unsettled = idsOf(held).filter((id) => ![...settled, ...accepted].includes(id));
  return {
    signing:
      entry && (await isEstablished(context, rules, entry))
        ? askable({
            newFactors: among(inLine ? unsettled : idsOf(awaitingApproval(entry))),
            by: among(idsOf(credentials.filter((one) => !objectionToCredential(rules, one)))),
          })
        : undefined,
    seat:
      signer && asksSeat
        ? askable({
            newFactors: await unconfirmedOf(context, factors, signer),
            by: among(signer.counted),
          })
        : undefined,
  };
}

export async function newFactorsOf(
  ...asking: Parameters<typeof questionsFor>
): Promise<{ newFactors: Held[]; by: FactorName[] } | null> {
  const questions = Object.values(await questionsFor(...asking)).filter((one) => one !== undefined);
  if (questions.length === 0) return null;
  const all = questions.flatMap(({ newFactors }) => newFactors);
  return {
    newFactors: [...new Map(all.map((one) => [one.deviceId, one])).values()],
    by: [...new Set(questions.flatMap(({ by }) => by.map(({ factor }) => factor)))],
  };
}

/** For when the person has just proven that device. Says whether it answered for anything. */
export async function vouchWith(
  context: WriteContext,
  factors: Factors,
  user: UserRow,
  { deviceId, shown, inLine }: { deviceId: string; shown: string[] | undefined; inLine: boolean },
): Promise<boolean> {
  const questions = await questionsFor(context, factors, user, { inLine });
  const [signing, seat] = [questions.signing, questions.seat].map((question) =>
    question && idsOf(question.by).includes(deviceId) ? question : undefined,
  );
  const added = [signing, seat].flatMap((question) => question?.newFactors ?? []);
  if (shown && idsOf(added).some((id) => !shown.includes(id))) throw refusal('recordChanged');
  if (added.length === 0) return false;

  const subject = subjectOf(user);
  const detail = { factors: [...new Set(added.map(({ factor }) => factor))].join(), ownWord: true };
  context.audit({ event: 'changeApproved', subject, detail });
  const entry = signing && (await entryOf(context, user.id));
  if (entry) {
    const { record } = entry;
    const early = idsOf(signing.newFactors).filter(
      (id) => !idsOf(awaitingApproval(entry)).includes(id),
    );
    const revised = await reviseEntry(context, entry, {
      record: { ...record, accepted: [...(record.accepted ?? []), ...early] },
    });
    await acceptFactors(context, revised, { ownWord: true });
  }
  const signer = seat && (await signerOf(context, user.id));
  if (signer?.change) {
    const own = { ...stampOf(context), byId: user.id, by: subject.name };
    await settleSigner(context, factors, signer, vouchedBy(signer.change, own));
  }
  return true;
}
