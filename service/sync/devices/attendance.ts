import { sql } from 'kysely';
import { attendance, type Attendance, type AttendanceFilter } from '#contract/sync/devices';
import { withTimes } from '#service/platform/companies';
import {
  countOf,
  handle,
  isoTime,
  minutes,
  inRunsOf,
  isAmong,
  rowsOnPage,
  sumOverTime,
  type CompanyTables,
  type Handler,
  type ReadContext,
} from '#service/platform/core';
import { cellsOf, exportable, type Columns } from '#service/platform/exports';
import { asDeviceUser, personColumns } from './list.ts';

type Span = Partial<Record<'start' | 'end', number | undefined>>;

async function spanOf(context: ReadContext, filter: AttendanceFilter): Promise<Span> {
  const { startDate, endDate } = await withTimes(context, filter);
  return {
    start: startDate ? Date.parse(startDate) : undefined,
    end: endDate ? Date.parse(endDate) : undefined,
  };
}

function matching(
  { db }: ReadContext,
  { uniqueUserId, workstationGroupId }: AttendanceFilter,
  { start, end }: Span,
) {
  let query = db.selectFrom('attendance');
  if (start !== undefined) query = query.where('tappedInAt', '>=', start);
  if (end !== undefined) query = query.where('tappedInAt', '<=', end);
  if (uniqueUserId) query = query.where('userId', '=', uniqueUserId);
  if (!workstationGroupId) return query;
  const desks = db
    .selectFrom('devices')
    .select('id')
    .where('workstationGroupId', '=', workstationGroupId);
  return query.where('deviceId', 'in', desks);
}

type Visits = ReturnType<typeof matching>;
type Visit = CompanyTables['attendance'];

const newestFirst = (query: Visits) =>
  query.selectAll().orderBy('tappedInAt', 'desc').orderBy('id', 'desc');

/** With no join, for which PostgreSQL would read all users and devices again for each run of an export. */
async function presentVisits(context: ReadContext, visits: Visit[]): Promise<Attendance[]> {
  const { db, now } = context;
  const among = (field: 'userId' | 'deviceId' | 'sessionId', rows = visits) =>
    isAmong(context, 'id', [...new Set(rows.map((visit) => visit[field]))]);
  const people = await db
    .selectFrom('users')
    .select([...personColumns, 'employeeNumber', 'department'])
    .where(among('userId'))
    .execute();
  const desks = await db
    .selectFrom('devices')
    .select(['id', 'name'])
    .where(among('deviceId'))
    .execute();
  const unended = visits.filter(({ ending }) => !ending);
  const live = await db
    .selectFrom('sessions')
    .select('id')
    .where(among('sessionId', unended))
    .where('expiresAt', '>', now)
    .execute();
  const personWithId = new Map(people.map((user) => [user.id, user]));
  const deskNames = new Map(desks.map(({ id, name }) => [id, name]));
  const liveIds = new Set(live.map(({ id }) => id));

  return visits.flatMap(({ id, userId, deviceId, sessionId, tappedInAt, leftAt, ending }) => {
    const [user, deviceName] = [personWithId.get(userId), deskNames.get(deviceId)];
    if (!user || deviceName === undefined) return [];
    return {
      visitId: id,
      ...asDeviceUser(user),
      employeeNumber: user.employeeNumber,
      department: user.department,
      deviceName,
      tappedInAt: isoTime(tappedInAt),
      leftAt: isoTime(leftAt),
      minutes: leftAt === null ? null : Math.round((leftAt - tappedInAt) / minutes(1)),
      ending: ending ?? (liveIds.has(sessionId) ? 'present' : 'none'),
    };
  });
}

/** Each is rounded as its row is, so that the total is the sum of the rows. */
async function minutesOf(query: Visits): Promise<number> {
  const sum = sql<number | null>`sum((left_at - tapped_in_at + 30000) / 60000)`;
  return Number((await query.select(sum.as('spent')).executeTakeFirstOrThrow()).spent);
}

export const attendanceHandler: Handler = handle(attendance.report, async (filter, context) => {
  const span = await spanOf(context, filter);
  const query = matching(context, filter, span);
  const sum = (tally: string, addUp: (visits: Visits) => Promise<number>): Promise<number> =>
    (filter.uniqueUserId ?? filter.workstationGroupId)
      ? addUp(query)
      : sumOverTime(context, tally, span, (start, end) =>
          addUp(matching(context, filter, { start, end })),
        );
  return {
    rows: await presentVisits(context, await rowsOnPage(newestFirst(query), filter)),
    total: await sum('visits', countOf),
    totalMinutes: await sum('minutes', minutesOf),
  };
});

const columns: Columns<Attendance> = {
  Name: (visit) => visit.fullName,
  'User name': (visit) => visit.userName,
  'Employee number': (visit) => visit.employeeNumber,
  Department: (visit) => visit.department,
  Workstation: (visit) => visit.deviceName,
  'Tapped in': (visit) => visit.tappedInAt,
  Left: (visit) => visit.leftAt,
  Minutes: (visit) => visit.minutes,
  'Ended by': (visit) => visit.ending,
};

export const attendanceExport = exportable(
  attendance.report,
  'attendance',
  async (context, filter) => {
    const span = await spanOf(context, filter);
    const upTo = (end: number) => matching(context, filter, { ...span, end });
    const end = Math.min(span.end ?? Infinity, context.now);
    const total = await countOf(upTo(end));
    const after = (last?: Visit) =>
      newestFirst(
        last
          ? upTo(last.tappedInAt).where((row) =>
              row('tappedInAt', '<', last.tappedInAt).or('id', '<', last.id),
            )
          : upTo(end),
      );
    async function* parts() {
      for await (const run of inRunsOf(500, after))
        yield cellsOf(columns, await presentVisits(context, run));
    }
    return { columns: Object.keys(columns), total, rows: parts() };
  },
);
