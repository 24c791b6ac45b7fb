// The roles and groups that someone took from a person. Last week's file must not give them back.
import { isAmong, type AuditEntry, type ReadContext } from '#service/platform/core';

export interface TakenAway {
  roleNames: Set<unknown>;
  groupIds: Set<unknown>;
}

/** By the person's id. The audit log is the record, so it covers what was done before any upgrade. */
export async function takenAwayFrom(
  context: ReadContext,
  userIds: string[],
): Promise<Map<string | null, TakenAway>> {
  if (userIds.length === 0) return new Map();
  const records = await context.db
    .selectFrom('auditRecords')
    .select(['subjectId', 'detail', 'changes'])
    .where(isAmong(context, 'subjectId', userIds))
    .where('event', 'in', ['roleGiven', 'groupLeft'])
    .where('outcome', '=', 'success')
    .execute();

  const taken = new Map<string | null, TakenAway>();
  for (const record of records) {
    const detail = JSON.parse(record.detail) as AuditEntry['detail'];
    const changes = JSON.parse(record.changes) as AuditEntry['changes'];
    if (detail?.file) continue;
    const own = taken.get(record.subjectId) ?? { roleNames: new Set(), groupIds: new Set() };
    own.roleNames.add(changes?.role?.before);
    own.groupIds.add(detail?.groupId);
    taken.set(record.subjectId, own);
  }
  return taken;
}
