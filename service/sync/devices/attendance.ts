import { sql } from 'kysely';
import { attendance, type Attendance, type AttendanceFilter } from '#contract/sync/devices';
import { withTimes } from '#service/platform/companies';
import {
  countOf,
  handle,
  isoTime,
  minutes,
  rowsOnPage,
  type Handler,
  type ReadContext,
} from '#service/platform/core';
import { cellsOf, exportable, type Columns } from '#service/platform/exports';
import { asDeviceUser, personColumns } from './list.ts';

const rowsInPart = 5000;

function matching({ db }: ReadContext, filter: AttendanceFilter) {
  const { startDate, endDate, uniqueUserId, workstationGroupId } = filter;
  let query = db.selectFrom('attendance').innerJoin('devices', 'devices.id', 'attendance.deviceId');
  if (startDate) query = query.where('tappedInAt', '>=', Date.parse(startDate));
  if (endDate) query = query.where('tappedInAt', '<=', Date.parse(endDate));
  if (uniqueUserId) query = query.where('attendance.userId', '=', uniqueUserId);
  if (workstationGroupId) query = query.where('workstationGroupId', '=', workstationGroupId);
  return query;
}

async function visitsIn(
  context: ReadContext,
  query: ReturnType<typeof matching>,
  { page, pageSize }: Pick<AttendanceFilter, 'page' | 'pageSize'>,
): Promise<Attendance[]> {
  const rows = await rowsOnPage(
    query
      .innerJoin('users', 'users.id', 'attendance.userId')
      .leftJoin('sessions', 'sessions.id', 'attendance.sessionId')
      .select([...personColumns, 'employeeNumber', 'department', 'devices.name as deviceName'])
      .select(['attendance.id as visitId', 'tappedInAt', 'leftAt', 'ending', 'sessions.expiresAt'])
      .orderBy('tappedInAt', 'desc')
      .orderBy('attendance.id', 'desc'),
    { page, pageSize },
  );
  return rows.map((row) => ({
    ...row,
    ...asDeviceUser(row),
    tappedInAt: isoTime(row.tappedInAt),
    leftAt: isoTime(row.leftAt),
    minutes: row.leftAt === null ? null : Math.round((row.leftAt - row.tappedInAt) / minutes(1)),
    ending: row.ending ?? ((row.expiresAt ?? 0) > context.now ? 'present' : 'none'),
  }));
}

export const attendanceHandler: Handler = handle(attendance.report, async (filter, context) => {
  const query = matching(context, await withTimes(context, filter));
  // Each is rounded as its row is, so that the total is the sum of the rows.
  const { spent } = await query
    .select(sql<number | null>`sum((left_at - tapped_in_at + 30000) / 60000)`.as('spent'))
    .executeTakeFirstOrThrow();
  return {
    rows: await visitsIn(context, query, filter),
    total: await countOf(query),
    totalMinutes: Number(spent),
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
    // A tap during the export would push every later page along by one.
    const query = matching(context, await withTimes(context, filter)).where(
      'tappedInAt',
      '<=',
      context.now,
    );
    const total = await countOf(query);
    async function* parts() {
      for (let page = 1; (page - 1) * rowsInPart < total; page += 1)
        yield cellsOf(columns, await visitsIn(context, query, { page, pageSize: rowsInPart }));
    }
    return { columns: Object.keys(columns), total, rows: parts() };
  },
);
