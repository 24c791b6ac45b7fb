import { auditEvents, type AuditEvent } from '#contract/platform/core';
import type { AuditEntry, ReadContext } from './context.ts';
import { insertMany } from './database/insert-many.ts';
import { defer } from './database/statements.ts';
import type { AuditRow, CompanyTables } from './database/tables.ts';
import { firstRow, lookup } from './lookups.ts';

// Each record's hash covers the seal of the record before it, and only the newest seal is stored,
// in the head. Someone without the key can therefore neither edit a record nor wind the head back.

export type Head = CompanyTables['auditHeads'];

export type Digest = (text: string) => string;

const newestDigest = ({ keyring }: ReadContext): Digest => keyring.auditDigests.at(-1) as Digest;

export function headAfter(digest: Digest, companyId: string, sequence: number, hash: string): Head {
  return { sequence, seal: digest(JSON.stringify(['head', companyId, sequence, hash])) };
}

/** The list of fields is part of the stored format. New facts about an event go in `detail`. */
export function hashOf(digest: Digest, previous: Head, row: Omit<AuditRow, 'hash'>): string {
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
  return digest(JSON.stringify(['record', previous.seal, ...fields]));
}

const headOf = ({ db }: Pick<ReadContext, 'db'>) =>
  db.selectFrom('auditHeads').select(['sequence', 'seal']);
const storedHead = lookup((db) => headOf({ db }), firstRow);
const lockedHead = lookup((db) => headOf({ db }).forUpdate(), firstRow);

export const hasLog = async (context: ReadContext): Promise<boolean> =>
  (await storedHead(context)) !== undefined;

export async function readHead(context: ReadContext, { lock }: { lock: boolean }): Promise<Head> {
  context.lookups.forget('audit_heads');
  const head = await (lock && context.engine === 'postgres' ? lockedHead : storedHead)(context);
  return head ?? headAfter(newestDigest(context), context.companyId, 0, '');
}

/** Nobody else can add to the log until the transaction ends. On SQLite, beginning saw to that. */
export function lockHead(context: ReadContext): Promise<Head> {
  return readHead(context, { lock: true });
}

export async function appendRecords(
  context: ReadContext,
  from: Head,
  entries: (AuditEntry & { event: AuditEvent })[],
): Promise<void> {
  const digest = newestDigest(context);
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
      const hash = hashOf(digest, head, row);
      head = headAfter(digest, context.companyId, row.sequence, hash);
      return { ...row, hash };
    },
  );

  await insertMany(context, 'auditRecords', rows, { isDeferred: true });
  const { db } = context;
  await defer(
    db,
    from.sequence === 0
      ? db.insertInto('auditHeads').values(head)
      : db.updateTable('auditHeads').set(head),
  );
}
