import { audit, type AuditRecord } from '#contract/people/audit';
import { withTimes } from '#service/platform/companies';
import { countOf, type ReadContext } from '#service/platform/core';
import {
  cellsOf,
  exportable,
  type Columns,
  type Exportable,
  type Table,
} from '#service/platform/exports';
import type { SheetCell } from '#service/platform/sheets';
import { matchingRecords, pageOfRecords, type RecordFilter } from './records.ts';

const asJson = (value: object): string | null =>
  Object.keys(value).length > 0 ? JSON.stringify(value) : null;

const columns: Columns<AuditRecord> = {
  Record: (record) => record.sequence,
  Time: (record) => record.at,
  Event: (record) => record.event,
  'Event type': (record) => record.eventType,
  Outcome: (record) => record.outcome,
  Reason: (record) => record.reason,
  Actor: (record) => record.actorName,
  'Actor kind': (record) => record.actorKind,
  'Actor id': (record) => record.actorId,
  Subject: (record) => record.subjectName,
  'Subject id': (record) => record.subjectId,
  Station: (record) => record.station,
  Address: (record) => record.sourceIp,
  Detail: (record) => asJson(record.detail),
  Changes: (record) => asJson(record.changes),
};

export async function recordTable(context: ReadContext, filter: RecordFilter): Promise<Table> {
  async function* rows(): AsyncIterable<SheetCell[][]> {
    let before: number | undefined;
    do {
      const page = await pageOfRecords(context, { ...filter, before, pageSize: 1000 });
      yield cellsOf(columns, page.rows);
      before = page.next ?? undefined;
    } while (before);
  }
  const total = await countOf(matchingRecords(context, await withTimes(context, filter)));
  return { columns: Object.keys(columns), total, rows: rows() };
}

export const auditExports: Exportable[] = [
  exportable(audit.list, 'audit-log', recordTable),
  exportable(audit.history, 'history', (context, { uniqueUserId }) =>
    recordTable(context, { subjectId: uniqueUserId }),
  ),
];
