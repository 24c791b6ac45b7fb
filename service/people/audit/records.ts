import { sql, type SelectQueryBuilder } from 'kysely';
import type { AuditFilter, AuditRecord } from '#contract/people/audit';
import { auditEvents, type AuditEvent } from '#contract/platform/core';
import { withTimes } from '#service/platform/companies';
import {
  isoTime,
  type AuditRow,
  type CompanyTables,
  type ReadContext,
} from '#service/platform/core';

type PageFilter = AuditFilter & {
  /** Narrows the log to a part of it. */
  among?: readonly AuditEvent[];
  /** With `among`: the areas whose calls belong to that part when they are refused for want of access. */
  refusedIn?: readonly string[];
};

export type RecordFilter = Omit<PageFilter, 'before' | 'pageSize'>;

type RecordQuery = SelectQueryBuilder<CompanyTables, 'auditRecords', object>;

export function presentRecord(row: AuditRow): AuditRecord {
  return {
    ...row,
    at: isoTime(row.at),
    detail: JSON.parse(row.detail) as AuditRecord['detail'],
    changes: JSON.parse(row.changes) as AuditRecord['changes'],
  };
}

export function matchingRecords({ db }: ReadContext, filter: RecordFilter): RecordQuery {
  const { startDate, endDate, actorId, subjectId, event, outcome, among, refusedIn = [] } = filter;
  let query = db.selectFrom('auditRecords');
  if (startDate) query = query.where('at', '>=', Date.parse(startDate));
  if (endDate) query = query.where('at', '<=', Date.parse(endDate));
  if (actorId) query = query.where('actorId', '=', actorId);
  if (subjectId) query = query.where('subjectId', '=', subjectId);
  if (event) query = query.where('eventType', '=', auditEvents[event].type);
  if (among)
    query = query.where((record) =>
      record.or([
        ...(among.length > 0
          ? [
              record(
                'eventType',
                'in',
                among.map((name) => auditEvents[name].type),
              ),
            ]
          : []),
        ...refusedIn.map((area) =>
          record('eventType', '=', auditEvents.accessRefused.type).and(
            'detail',
            'like',
            `%"operation":"${area}.%`,
          ),
        ),
      ]),
    );
  // Written out, since a planner uses the indexes of failures only for a value that it can see.
  if (outcome) query = query.where('outcome', '=', sql.lit(outcome));
  return query;
}

export async function newestOf(query: RecordQuery, limit: number): Promise<AuditRecord[]> {
  const newestFirst = query.orderBy('at', 'desc').orderBy('sequence', 'desc');
  return (await newestFirst.selectAll().limit(limit).execute()).map(presentRecord);
}

const partsOf = ({ among = [], refusedIn, ...filter }: RecordFilter): RecordFilter[] => [
  ...among.map((event) => ({ ...filter, event })),
  ...(refusedIn ? [{ ...filter, event: 'accessRefused' as const, among: [], refusedIn }] : []),
];

/** Each event has its own place in an index. One query for them all would go through the whole log. */
export function newestOfEvents(
  { db }: ReadContext,
  parts: RecordQuery[],
  limit: number,
): Promise<AuditRecord[]> {
  const each = parts.map((part) => {
    const newest = part
      .select(['at', 'sequence'])
      .orderBy('at', 'desc')
      .orderBy('sequence', 'desc');
    return sql`select * from ${newest.limit(limit)} as part`;
  });
  const newest = sql<number>`(select sequence from (${sql.join(each, sql` union `)}) as parts
    order by at desc, sequence desc limit ${limit})`;
  return newestOf(db.selectFrom('auditRecords').where('sequence', 'in', newest), limit);
}

export function recordNumbered(
  { db }: ReadContext,
  sequence: number,
): Promise<AuditRow | undefined> {
  return db
    .selectFrom('auditRecords')
    .selectAll()
    .where('sequence', '=', sequence)
    .executeTakeFirst();
}

export async function pageOfRecords(
  context: ReadContext,
  { before, pageSize, ...given }: PageFilter,
): Promise<{ rows: AuditRecord[]; next: number | null }> {
  const filter = await withTimes(context, given);
  const last = before ? await recordNumbered(context, before) : undefined;
  // The earlier page's end is the nearer bound. Given both, SQLite may start from the farther.
  const isInRange = last && !(last.at > Date.parse(filter.endDate ?? ''));
  const unread = (part: RecordFilter): RecordQuery => {
    const all = matchingRecords(context, isInRange ? { ...part, endDate: undefined } : part);
    return last ? all.where(sql<boolean>`(at, sequence) < (${last.at}, ${last.sequence})`) : all;
  };
  const isIndexed = !filter.among || (filter.subjectId ?? filter.event);
  const found = await (isIndexed
    ? newestOf(unread(filter), pageSize + 1)
    : newestOfEvents(context, partsOf(filter).map(unread), pageSize + 1));
  const rows = found.slice(0, pageSize);
  return { rows, next: found.length > pageSize ? (rows.at(-1)?.sequence ?? null) : null };
}
