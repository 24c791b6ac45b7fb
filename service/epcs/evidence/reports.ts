import { sql } from 'kysely';
import { evidence, type EnrollerLine, type PhysicianLine } from '#contract/epcs';
import { matchingRecords, type RecordFilter } from '#service/people/audit';
import { findUser, findUsers, fullName, presentPeople } from '#service/people/users';
import { withTimes } from '#service/platform/companies';
import { handle, pageOf, type Handler, type ReadContext } from '#service/platform/core';
import { shortExportable } from '#service/platform/exports';
import { presentPrescribers } from '../roster/handlers.ts';
import { rosterOverview, type Summary } from '../roster/overview.ts';
import { readEpcsSettings } from '../settings.ts';

type Mismatches = { userId: string; mismatch: PhysicianLine['mismatch'] }[];

/** Everyone on the roster or in the physicians' group, and those with a mismatch first. */
async function mismatchesOf(context: ReadContext): Promise<Mismatches> {
  const { db } = context;
  const { physicianGroupId } = await readEpcsSettings(context);
  const members = db
    .selectFrom('groupMembers')
    .select('userId')
    .where('groupId', '=', physicianGroupId ?? '');
  const notOnRoster = members.where(
    'userId',
    'not in',
    db.selectFrom('rosterStamps').select('userId'),
  );
  const strays = await presentPeople(context)
    .select('id')
    .where('id', 'in', notOnRoster)
    .orderBy('sortKey')
    .execute();
  const signing = db.selectFrom('prescribers').select('userId').where('grantedAt', 'is not', null);
  const outside = physicianGroupId
    ? await signing
        .where((row) =>
          row.not(
            row.exists(
              members.where('groupMembers.userId', '=', sql.ref<string>('prescribers.userId')),
            ),
          ),
        )
        .execute()
    : [];
  const outsiders = new Set(outside.map(({ userId }) => userId));

  const mismatchOf = ({
    userId,
    state,
    hasEmrId,
    hasBeenChecked,
  }: Summary): PhysicianLine['mismatch'] => {
    if (state !== 'active') return null;
    if (outsiders.has(userId)) return 'notInGroup';
    return !hasEmrId ? 'noEmrId' : hasBeenChecked ? null : 'neverChecked';
  };
  const lines = (await rosterOverview(context)).map((one) => ({
    userId: one.userId,
    mismatch: mismatchOf(one),
  }));
  return [
    ...strays.map(({ id }) => ({ userId: id, mismatch: 'notOnRoster' as const })),
    ...lines.filter(({ mismatch }) => mismatch),
    ...lines.filter(({ mismatch }) => !mismatch),
  ];
}

const offRoster = { emrId: null, npi: null, state: null, grantedAt: null, lastCheckAt: null };

async function physicianLines(context: ReadContext, lines: Mismatches): Promise<PhysicianLine[]> {
  const ids = lines.map(({ userId }) => userId);
  const prescribers = await presentPrescribers(context, ids);
  const roster = new Map(prescribers.map((one) => [one.uniqueUserId, one]));
  const strays = await findUsers(
    context,
    ids.filter((id) => !roster.has(id)),
  );
  const people = new Map<string, Omit<PhysicianLine, 'mismatch'>>(roster);
  for (const user of strays)
    people.set(user.id, {
      uniqueUserId: user.id,
      fullName: fullName(user),
      userName: user.userName,
      ...offRoster,
    });
  return lines.flatMap(({ userId, mismatch }) => {
    const person = people.get(userId);
    return person ? { ...person, mismatch } : [];
  });
}

const physicianReport = async (context: ReadContext): Promise<PhysicianLine[]> =>
  physicianLines(context, await mismatchesOf(context));

async function enrollerReport(context: ReadContext, period: RecordFilter): Promise<EnrollerLine[]> {
  const { startDate, endDate } = await withTimes(context, period);
  const seated = (await readEpcsSettings(context)).rules?.seats.proof ?? [];
  const among = ['identityProofed', 'enrolmentAttested'] as const;
  const acts = await matchingRecords(context, { startDate, endDate, among, outcome: 'success' })
    .select(['event', 'actorId', 'subjectId'])
    .distinct()
    .execute();
  const witnessed = await presentPrescribers(
    context,
    acts.flatMap(({ subjectId }) => subjectId ?? []),
  );
  const roster = new Map(witnessed.map((prescriber) => [prescriber.uniqueUserId, prescriber]));

  const lines: EnrollerLine[] = [];
  for (const uniqueUserId of new Set([
    ...seated,
    ...acts.flatMap(({ actorId }) => actorId ?? []),
  ])) {
    const own = acts.filter(({ actorId }) => actorId === uniqueUserId);
    const proofed = own
      .filter(({ event }) => event === 'identityProofed')
      .map(({ subjectId }) => roster.get(subjectId ?? ''));
    lines.push({
      uniqueUserId,
      fullName: fullName(await findUser(context, uniqueUserId)),
      holdsSeat: seated.includes(uniqueUserId),
      proofed: proofed.length,
      attested: own.length - proofed.length,
      unfinished: proofed.filter(
        (prescriber) => !prescriber?.credentials.some(({ attested }) => attested),
      ).length,
      active: proofed.filter((prescriber) => prescriber?.state === 'active').length,
    });
  }
  return lines.toSorted((first, second) => first.fullName.localeCompare(second.fullName));
}

export const reportHandlers: Handler[] = [
  handle(evidence.physicians, async (paging, context) => {
    const { rows, total } = pageOf(await mismatchesOf(context), paging);
    return { rows: await physicianLines(context, rows), total };
  }),
  handle(evidence.enrollers, async (input, context) =>
    pageOf(await enrollerReport(context, input), input),
  ),
];

export const reportExports = [
  shortExportable(evidence.physicians, 'physician-reconciliation', physicianReport, {
    'User name': (line) => line.userName,
    Name: (line) => line.fullName,
    'EMR id': (line) => line.emrId,
    NPI: (line) => line.npi,
    Standing: (line) => line.state,
    Granted: (line) => line.grantedAt,
    'Last check passed': (line) => line.lastCheckAt,
    Mismatch: (line) => line.mismatch,
  }),
  shortExportable(evidence.enrollers, 'enroller-reconciliation', enrollerReport, {
    Enroller: (line) => line.fullName,
    'Holds the seat': (line) => (line.holdsSeat ? 'yes' : 'no'),
    Proofed: (line) => line.proofed,
    Attested: (line) => line.attested,
    Unfinished: (line) => line.unfinished,
    'Signing now': (line) => line.active,
  }),
];
