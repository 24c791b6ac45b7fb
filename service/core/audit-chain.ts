import { auditEvents, type AuditEvent } from '../../contract/core/index.ts';
import type { AuditEntry, ReadContext } from './context.ts';
import { insertMany } from './database/insert-many.ts';
import type { AuditRow, CompanyTables } from './database/tables.ts';

// Each record's hash covers the seal of the record before it, and only the newest seal is stored,
// in the head. Someone without the key can therefore neither edit a record nor wind the head back.

type Head = CompanyTables['auditHeads'];

const batchSize = 2500;

function headAfter({ keyring, companyId }: ReadContext, sequence: number, hash: string): Head {
  return {
    sequence,
    seal: keyring.digest('audit', JSON.stringify(['head', companyId, sequence, hash])),
  };
}

/** The list of fields is part of the stored format. New facts about an event go in `detail`. */
function hashOf({ keyring }: ReadContext, previous: Head, row: Omit<AuditRow, 'hash'>): string {
  const { sequence, at, event, eventType, outcome, reason, sourceIp, station, detail, changes } =
    row;
  const people = [row.actorKind, row.actorId, row.actorName, row.subjectId, row.subjectName];
  const fields = [
    sequence,
    at,
    event,
    eventType,
    outcome,
    reason,
    ...people,
    sourceIp,
    station,
    detail,
    changes,
  ];
  return keyring.digest('audit', JSON.stringify(['record', previous.seal, ...fields]));
}

async function readHead(context: ReadContext, { lock }: { lock: boolean }): Promise<Head> {
  const query = context.db.selectFrom('auditHeads').select(['sequence', 'seal']);
  const head = await (
    lock && context.engine === 'postgres' ? query.forUpdate() : query
  ).executeTakeFirst();
  return head ?? headAfter(context, 0, '');
}

/** Holds the company's turn to write until the transaction ends. On SQLite, beginning did that. */
export function lockHead(context: ReadContext): Promise<Head> {
  return readHead(context, { lock: true });
}

export async function appendRecords(
  context: ReadContext,
  from: Head,
  entries: (AuditEntry & { event: AuditEvent })[],
): Promise<void> {
  let head = from;
  const rows = entries.map(
    ({ event, actor = context.actor, subject, failure, detail, changes }): AuditRow => {
      const row: Omit<AuditRow, 'hash'> = {
        sequence: head.sequence + 1,
        at: context.now,
        event,
        eventType: auditEvents[event].type,
        outcome: failure ? 'failure' : 'success',
        reason: failure ?? null,
        actorKind: actor.kind,
        actorId: actor.id,
        actorName: actor.name,
        subjectId: subject?.id ?? null,
        subjectName: subject?.name ?? null,
        sourceIp: context.request?.sourceIp ?? null,
        station: context.station ?? null,
        detail: JSON.stringify(detail ?? {}),
        changes: JSON.stringify(changes ?? {}),
      };
      const hash = hashOf(context, head, row);
      head = headAfter(context, row.sequence, hash);
      return { ...row, hash };
    },
  );

  await insertMany(context, 'auditRecords', rows);
  const { db } = context;
  await (
    from.sequence === 0
      ? db.insertInto('auditHeads').values(head)
      : db.updateTable('auditHeads').set(head)
  ).execute();
}

export interface ChainVerdict {
  records: number;
  intact: boolean;
  /** The first record that is altered, out of place or missing. */
  brokenAt?: number;
}

/** Whether the records of a span of time follow from the one before them. Nothing outside is read. */
export async function isSpanIntact(
  context: ReadContext,
  from: number,
  until: number,
): Promise<boolean> {
  const records = context.db.selectFrom('auditRecords');
  const before = await records
    .select(['sequence', 'hash'])
    .where('at', '<', from)
    .orderBy('at', 'desc')
    .orderBy('sequence', 'desc')
    .limit(1)
    .executeTakeFirst();
  let head = headAfter(context, before?.sequence ?? 0, before?.hash ?? '');
  for (;;) {
    const next = records.selectAll().where('sequence', '>', head.sequence).orderBy('sequence');
    const rows = await next.limit(batchSize).execute();
    if (rows.length === 0) return head.seal === (await readHead(context, { lock: false })).seal;
    for (const row of rows) {
      if (row.hash !== hashOf(context, head, row)) return false;
      if (row.at >= until) return true;
      head = headAfter(context, row.sequence, row.hash);
    }
  }
}

export async function verifyChain(
  context: ReadContext,
  onProgress?: (progress: { done: number; total: number }) => Promise<void>,
): Promise<ChainVerdict> {
  // One statement reads both, so that a record written meanwhile is not taken for a forgery.
  const stored = await context.db
    .selectNoFrom((select) => [
      select.selectFrom('auditHeads').select('seal').as('seal'),
      select
        .selectFrom('auditRecords')
        .select((from) => from.fn.countAll<number>().as('count'))
        .as('records'),
    ])
    .executeTakeFirstOrThrow();
  const records = stored.records ?? 0;

  let head = headAfter(context, 0, '');
  while (head.sequence < records) {
    const rows = await context.db
      .selectFrom('auditRecords')
      .selectAll()
      .where('sequence', '>', head.sequence)
      .orderBy('sequence')
      .limit(Math.min(batchSize, records - head.sequence))
      .execute();
    if (rows.length === 0) break;
    for (const row of rows) {
      if (row.hash !== hashOf(context, head, row))
        return { records, intact: false, brokenAt: head.sequence + 1 };
      head = headAfter(context, row.sequence, row.hash);
    }
    await onProgress?.({ done: head.sequence, total: records });
  }
  const intact = head.sequence === records && head.seal === stored.seal;
  return intact ? { records, intact } : { records, intact, brokenAt: head.sequence + 1 };
}
