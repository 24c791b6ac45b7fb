// The keys along a chain only ever get newer, and the head must be under the newest. So whoever
// has a key from before a rotation can change nothing either.
import { sql } from 'kysely';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { hashOf, headAfter, readHead, type Digest, type Head } from './audit-chain.ts';
import type { ReadContext } from './context.ts';
import type { AuditRow } from './database/tables.ts';

const batchSize = 1000;
/** Progress is a write, and takes the company's lock. */
const progressEveryMs = 250;

/** A head as a walk along the chain has worked it out, with the keys that may come next. */
type Reached = Head & { digests: Digest[] };

/** Where a walk starts, it is not known which key was in use. */
function possibleHeads(context: ReadContext, sequence: number, hash: string): Reached[] {
  return context.keyring.auditDigests.map((digest, index, all) => ({
    ...headAfter(digest, context.companyId, sequence, hash),
    digests: all.slice(index),
  }));
}

/** The head after the record, or none if the record follows from none of these. */
function follow({ companyId }: ReadContext, heads: Reached[], row: AuditRow): Reached[] {
  for (const head of heads)
    for (const [index, digest] of head.digests.entries())
      if (row.hash === hashOf(digest, head, row)) {
        const digests = head.digests.slice(index);
        return [{ ...headAfter(digest, companyId, row.sequence, row.hash), digests }];
      }
  return [];
}

const endsAt = (heads: Reached[], seal: string | null): boolean =>
  heads.some((head) => head.seal === seal && head.digests.length === 1);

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
  // By their places, since a clock that was wrong leaves the times out of order.
  const { first, last } = await records
    .select(({ fn }) => [
      fn.min<number | null>(sql`sequence + 0`).as('first'),
      fn.max<number | null>(sql`sequence + 0`).as('last'),
    ])
    .where('at', '>=', from)
    .where('at', '<', until)
    .executeTakeFirstOrThrow();
  const earlier = records.select(['sequence', 'hash']).limit(1);
  const before = await (
    first === null
      ? earlier.where('at', '<', from).orderBy('at', 'desc').orderBy('sequence', 'desc')
      : earlier.where('sequence', '<', first).orderBy('sequence', 'desc')
  ).executeTakeFirst();
  let sequence = before?.sequence ?? 0;
  let heads = possibleHeads(context, sequence, before?.hash ?? '');
  for (;;) {
    const next = records.selectAll().where('sequence', '>', sequence).orderBy('sequence');
    const rows = await next.limit(batchSize).execute();
    if (rows.length === 0) {
      const head = await readHead(context, { lock: false });
      // Nothing is locked, so a record may have been added between the two reads.
      if (head.sequence <= sequence || !(await next.limit(1).executeTakeFirst()))
        return endsAt(heads, head.seal);
    }
    for (const row of rows) {
      heads = follow(context, heads, row);
      if (heads.length === 0) return false;
      if (row.sequence > (last ?? 0)) return true;
      sequence = row.sequence;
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

  let sequence = 0;
  let heads = possibleHeads(context, 0, '');
  const rowsAfter = (after: number): Promise<AuditRow[]> =>
    context.db
      .selectFrom('auditRecords')
      .selectAll()
      .where('sequence', '>', after)
      .orderBy('sequence')
      .limit(Math.max(0, Math.min(batchSize, records - after)))
      .execute();
  let [next, toldAt] = [rowsAfter(0), -Infinity];
  for (;;) {
    const rows = await next;
    if (rows.length === 0) break;
    // The database reads on while these are checked. A fault is met when the rows are wanted.
    next = rowsAfter(rows.at(-1)?.sequence ?? records);
    next.catch(() => undefined);
    await yieldToEventLoop();
    for (const row of rows) {
      heads = follow(context, heads, row);
      if (heads.length === 0) return { records, intact: false, brokenAt: sequence + 1 };
      sequence = row.sequence;
    }
    if (sequence < records && performance.now() - toldAt < progressEveryMs) continue;
    await onProgress?.({ done: sequence, total: records });
    toldAt = performance.now();
  }
  const intact = sequence === records && endsAt(heads, stored.seal);
  return intact ? { records, intact } : { records, intact, brokenAt: sequence + 1 };
}
