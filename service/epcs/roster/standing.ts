// How far a prescriber has come, and what stands in their way. All of it follows from their record.
import {
  joinDeaNumber,
  oddityOf,
  warningDays,
  type Blocker,
  type Credential,
  type Prescriber,
  type PrescriberState,
  type Registration,
  type Rules,
} from '#contract/epcs';
import { userStatus } from '#contract/people/users';
import { message, type ErrorName } from '#contract/platform/core';
import { factorTraits } from '#contract/sign-in/factors';
import { caselessKey, fullName, isLockedByHand, subjectOf } from '#service/people/users';
import { readCompany, settingsOf } from '#service/platform/companies';
import { dayIn, days, isoTime, type ReadContext } from '#service/platform/core';
import { readEpcsSettings, type EpcsSettings } from '../settings.ts';
import type { Entry } from './prescriber.ts';

export type Circumstances = EpcsSettings & {
  now: number;
  today: string;
  awaitsRestoreReview: boolean;
};

/** Where a day ends last. It stands in until the company has a zone, so that nobody is cut off early. */
const lastZone = 'Etc/GMT+12';

export async function circumstancesOf(context: ReadContext): Promise<Circumstances> {
  const company = await readCompany(context);
  return {
    ...(await readEpcsSettings(context)),
    now: context.now,
    today: dayIn(settingsOf(company).timeZone ?? lastZone, context.now),
    awaitsRestoreReview: company.unreviewedSince !== null,
  };
}

const isNamed = (name: string, model: string | null): boolean =>
  caselessKey(name) === caselessKey(model ?? '');

export const isCertified = (rules: Rules | null, model: string | null): boolean =>
  !!rules?.tokenModels.some((certified) => isNamed(certified.model, model));

export function objectionToCredential(
  rules: Rules | null,
  { factor, model, attested, awaitsApproval }: Credential,
): ErrorName | null {
  const kind = factorTraits[factor].epcs;
  if (
    kind === 'biometric' &&
    !rules?.laboratoryReports.some(({ engine }) => isNamed(engine, model))
  )
    return 'noLaboratoryReport';
  if (kind === 'token' && !isCertified(rules, model)) return 'noFipsCertificate';
  if (!attested) return 'factorNotWitnessed';
  return awaitsApproval ? 'factorAwaitsApproval' : null;
}

export function hasTwoKinds(rules: Rules | null, credentials: Credential[]): boolean {
  const counting = credentials.filter((credential) => !objectionToCredential(rules, credential));
  return new Set(counting.map(({ factor }) => factorTraits[factor].epcs)).size >= 2;
}

function faultOf(
  { deaNumber, suffix, expiry }: Registration,
  { facilities, today }: Circumstances,
): Blocker | null {
  if (suffix && !facilities.some((facility) => facility.deaNumber === deaNumber))
    return 'facilityUnknown';
  if (!expiry) return 'registrationIncomplete';
  return expiry < today ? 'registrationExpired' : null;
}

export const validRegistrations = ({ details }: Entry, around: Circumstances): Registration[] =>
  details.registrations.filter((registration) => !faultOf(registration, around));

export const hasLapsed = (entry: Entry, around: Circumstances): boolean =>
  validRegistrations(entry, around).length === 0 ||
  (entry.details.licence?.expiry ?? around.today) < around.today;

export function isEnrolled({ record }: Entry, { rules }: Circumstances): boolean {
  return !!record.proofing && !!record.terms && hasTwoKinds(rules, record.credentials);
}

/** The line's work is done once it has attested, whoever else must still agree. */
export const asIfApproved = (entry: Entry): Entry => ({
  ...entry,
  record: {
    ...entry.record,
    credentials: entry.record.credentials.map((one) => ({ ...one, awaitsApproval: false })),
  },
});

export const signingName = ({ user, record }: Entry): string =>
  record.proofing?.fullName ?? fullName(user);

export const isRenamed = (entry: Entry): boolean =>
  signingName(entry) !== fullName(entry.user) ||
  caselessKey(entry.record.proofing?.userName ?? entry.user.userName) !==
    caselessKey(entry.user.userName);

export const isWitnessed = (entry: Entry, around: Circumstances): boolean =>
  isEnrolled(asIfApproved(entry), around) &&
  entry.record.credentials.every(({ attested }) => attested);

export const isProofed = (entry: Entry): boolean =>
  entry.record.proofing !== null && !isRenamed(entry);

function blockersOf(entry: Entry, around: Circumstances): Blocker[] {
  const { user, details, grantedAt } = entry;
  const faults = details.registrations.map((registration) => faultOf(registration, around));
  const found: (Blocker | null | false)[] = [
    user.status !== userStatus.active && 'accountInactive',
    isLockedByHand(user, around.now) && 'accountLocked',
    faults.length === 0 && 'noRegistration',
    // One that has ended stops nothing while another state's still holds.
    ...faults.filter((fault) => fault === 'facilityUnknown' || !faults.includes(null)),
    (details.licence?.expiry ?? around.today) < around.today && 'licenceExpired',
    grantedAt !== null && !isEnrolled(entry, around) && 'factorsMissing',
    grantedAt !== null && around.awaitsRestoreReview && 'restoreUnreviewed',
  ];
  return [...new Set(found.filter((one) => !!one))] as Blocker[];
}

export const daysUntil = (day: string, { today }: Circumstances): number =>
  (Date.parse(day) - Date.parse(today)) / days(1);

function endWarning(number: string, day: string | null, around: Circumstances): string | false {
  const left = day ? daysUntil(day, around) : Infinity;
  return (
    left <= Math.max(...warningDays) &&
    message('prescribers', left < 0 ? 'ended' : 'endsOn', { number, day: day ?? '' })
  );
}

export const nameOfLicence = (number: string): string =>
  message('prescribers', 'licenceNumbered', { number });

function warningsOf(entry: Entry, around: Circumstances): string[] {
  const { user, details, record } = entry;
  const { licence, registrations } = details;
  return [
    isRenamed(entry) && message('prescribers', 'renamed', { name: subjectOf(user).name }),
    ...registrations.flatMap((registration) => {
      const number = joinDeaNumber(registration);
      const oddity = registration.suffix ? null : oddityOf(registration.deaNumber, user.lastName);
      return [
        oddity && message('prescribers', oddity, { number }),
        endWarning(number, registration.expiry, around),
      ];
    }),
    licence && endWarning(nameOfLicence(licence.number), licence.expiry, around),
    ...(record.laterDates?.dates ?? []).map(({ number, expiry }) =>
      message('prescribers', 'laterDate', {
        number: number ?? nameOfLicence(licence?.number ?? ''),
        day: expiry,
      }),
    ),
  ].filter((warning) => typeof warning === 'string');
}

export function stateOf(entry: Entry, around: Circumstances): PrescriberState {
  if (blockersOf(entry, around).length > 0) return 'blocked';
  if (entry.grantedAt !== null) return 'active';
  if (entry.listId) return 'awaitingApproval';
  if (entry.suspendedFor) return 'blocked';
  if (isEnrolled(entry, around)) return 'enrolled';
  return entry.record.proofing ? 'proofed' : 'notStarted';
}

export function presentEntry(entry: Entry, around: Circumstances): Prescriber {
  const { user, details, record, grantedAt, listId, suspendedFor, version } = entry;
  const blockers = blockersOf(entry, around);
  return {
    ...{ uniqueUserId: user.id, fullName: signingName(entry), userName: user.userName },
    ...details,
    ...record,
    credentials: record.credentials.map((credential) => ({
      ...credential,
      objection: objectionToCredential(around.rules, credential),
    })),
    ...{ blockers, suspendedFor, version },
    state: stateOf(entry, around),
    isReadyForApproval:
      blockers.length === 0 && grantedAt === null && !listId && isEnrolled(entry, around),
    warnings: warningsOf(entry, around),
    grantedAt: isoTime(grantedAt),
    lastCheckAt: isoTime(entry.lastCheckAt),
  };
}
