import { randomUUID } from 'node:crypto';
import type { Stamp, Suspension, SuspensionReason } from '#contract/epcs';
import { message } from '#contract/platform/core';
import { findUser, fullName, subjectOf } from '#service/people/users';
import { serviceActor, type ReadContext, type WriteContext } from '#service/platform/core';
import { tell } from '../notices.ts';
import { reviseEntry, type Entry } from '../roster/prescriber.ts';
import { stampOf } from '../settings.ts';

interface SuspensionRow {
  id: string;
  userId: string;
  reason: SuspensionReason;
  note: string | null;
  /** Both are stamps, as JSON. */
  made: string;
  countersigned: string | null;
  madeAt: number;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    suspensions: SuspensionRow;
  }
}

/** It holds at once. Only a whole new approval undoes it. */
export async function suspend(
  context: WriteContext,
  entry: Entry,
  reason: SuspensionReason,
  note: string | null = null,
): Promise<Entry> {
  const actor = reason === 'byHand' ? context.actor : serviceActor;
  const suspensionId = randomUUID();
  const made = JSON.stringify(stampOf({ ...context, actor }));
  await context.db
    .insertInto('suspensions')
    .values({ id: suspensionId, userId: entry.user.id, reason, note, made, madeAt: context.now })
    .execute();
  context.audit({
    event: 'signingSuspended',
    actor,
    subject: subjectOf(entry.user),
    detail: { suspensionId, suspended: reason, because: note ?? undefined },
  });
  await tell(
    context,
    entry.user,
    message('epcsNotices', 'suspended', { why: message('suspensionReasons', reason) }),
  );
  return reviseEntry(context, entry, {
    grantedAt: null,
    suspendedFor: reason,
    record: { ...entry.record, accepted: [] },
  });
}

export const suspensionsByAge = ({ db }: ReadContext) =>
  db.selectFrom('suspensions').selectAll().orderBy('madeAt').orderBy('id');

export async function presentSuspension(
  context: ReadContext,
  row: SuspensionRow,
): Promise<Suspension> {
  return {
    ...row,
    suspensionId: row.id,
    uniqueUserId: row.userId,
    fullName: fullName(await findUser(context, row.userId)),
    made: JSON.parse(row.made) as Stamp,
    countersigned: JSON.parse(row.countersigned ?? 'null') as Stamp | null,
  };
}
