import { audit, type AuditRecord } from '../../contract/audit/index.ts';
import type { OutputOf, ParsedInputOf } from '../../contract/core/index.ts';
import { handle, isoTime, type AuditRow, type Handler, type ReadContext } from '../core/index.ts';
import { findUser } from '../users/index.ts';

function present(row: AuditRow): AuditRecord {
  return {
    ...row,
    at: isoTime(row.at),
    detail: JSON.parse(row.detail) as AuditRecord['detail'],
    changes: JSON.parse(row.changes) as AuditRecord['changes'],
  };
}

async function listRecords(
  { uniqueUserId, outcome, before, pageSize }: ParsedInputOf<typeof audit.list>,
  { db }: ReadContext,
): Promise<OutputOf<typeof audit.list>> {
  let query = db
    .selectFrom('auditRecords')
    .selectAll()
    .orderBy('sequence', 'desc')
    .limit(pageSize + 1);
  if (uniqueUserId) query = query.where('subjectId', '=', uniqueUserId);
  if (outcome) query = query.where('outcome', '=', outcome);
  if (before) query = query.where('sequence', '<', before);

  const found = await query.execute();
  const rows = found.slice(0, pageSize).map(present);
  return { rows, next: found.length > pageSize ? (rows.at(-1)?.sequence ?? null) : null };
}

export const auditHandlers: Handler[] = [
  handle(audit.list, listRecords),

  handle(audit.history, async (input, context) => {
    await findUser(context, input.uniqueUserId);
    return listRecords(input, context);
  }),
];
