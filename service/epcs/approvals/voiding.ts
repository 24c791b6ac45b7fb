import type { Subject, WriteContext } from '#service/platform/core';

export interface ListRow {
  id: string;
  state: 'open' | 'granted' | 'void';
  /** Both are JSON. */
  userIds: string;
  signatures: string;
  begunAt: number;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    approvalLists: ListRow;
  }
}

/** Its signatures count for nothing more, and everyone on it must be approved afresh. */
export async function voidList(
  { db, audit }: WriteContext,
  listId: string,
  {
    because,
    subject,
    note,
  }: { because: 'edited' | 'rulesChanged' | 'rejected'; subject?: Subject; note?: string },
): Promise<void> {
  await db.updateTable('approvalLists').set({ state: 'void' }).where('id', '=', listId).execute();
  const freed = await db
    .updateTable('prescribers')
    .set({ listId: null })
    .where('listId', '=', listId)
    .returning('userId')
    .execute();
  if (freed.length > 0)
    audit({
      event: 'listVoided',
      subject,
      detail: { listId, people: freed.length, voided: because, because: note },
    });
}

export async function voidOpenLists(context: WriteContext, because: 'rulesChanged'): Promise<void> {
  const open = await context.db
    .selectFrom('approvalLists')
    .select('id')
    .where('state', '=', 'open')
    .execute();
  for (const { id } of open) await voidList(context, id, { because });
}
