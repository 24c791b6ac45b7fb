import { evidence, type EnrollerLine, type PhysicianLine } from '#contract/epcs';
import { matchingRecords, type RecordFilter } from '#service/people/audit';
import { findUser, fullName, presentPeople } from '#service/people/users';
import { withTimes } from '#service/platform/companies';
import { handle, pageOf, type Handler, type ReadContext } from '#service/platform/core';
import { shortExportable } from '#service/platform/exports';
import { listPrescribers } from '../roster/handlers.ts';
import { readEpcsSettings } from '../settings.ts';

async function physicianReport(context: ReadContext): Promise<PhysicianLine[]> {
  const { physicianGroupId } = await readEpcsSettings(context);
  const memberIds = context.db
    .selectFrom('groupMembers')
    .select('userId')
    .where('groupId', '=', physicianGroupId ?? '');
  const members = new Map(
    (await presentPeople(context).selectAll().where('id', 'in', memberIds).execute()).map(
      (user) => [user.id, user],
    ),
  );

  const lines = (await listPrescribers(context)).map((prescriber): PhysicianLine => {
    const isInGroup = members.delete(prescriber.uniqueUserId) || !physicianGroupId;
    if (prescriber.state !== 'active') return { ...prescriber, mismatch: null };
    if (!isInGroup) return { ...prescriber, mismatch: 'notInGroup' };
    return {
      ...prescriber,
      mismatch: !prescriber.emrId ? 'noEmrId' : prescriber.lastCheckAt ? null : 'neverChecked',
    };
  });
  const strays = [...members.values()].map((user): PhysicianLine => ({
    ...{
      uniqueUserId: user.id,
      fullName: fullName(user),
      userName: user.userName,
      mismatch: 'notOnRoster',
    },
    ...{ emrId: null, npi: null, state: null, grantedAt: null, lastCheckAt: null },
  }));
  return [...strays, ...lines].toSorted(
    (first, second) => Number(!first.mismatch) - Number(!second.mismatch),
  );
}

async function enrollerReport(context: ReadContext, period: RecordFilter): Promise<EnrollerLine[]> {
  const { startDate, endDate } = await withTimes(context, period);
  const seated = (await readEpcsSettings(context)).rules?.seats.proof ?? [];
  const among = ['identityProofed', 'enrolmentAttested'] as const;
  const acts = await matchingRecords(context, { startDate, endDate, among, outcome: 'success' })
    .select(['event', 'actorId', 'subjectId'])
    .distinct()
    .execute();
  const witnessed = await listPrescribers(
    context,
    '',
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
  handle(evidence.physicians, async (paging, context) =>
    pageOf(await physicianReport(context), paging),
  ),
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
