import { sql, type Expression, type SqlBool } from 'kysely';
import type { Details, EnrolmentRecord, SuspensionReason } from '#contract/epcs';
import { refusal } from '#contract/platform/core';
import { caselessKey, subjectOf, type UserRow } from '#service/people/users';
import {
  isAmong,
  upsert,
  type CompanyTables,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import { voidList } from '../approvals/voiding.ts';

interface Access {
  version: number;
  /** The open list that they are on. */
  listId: string | null;
  /** Set only while they may sign. */
  grantedAt: number | null;
  suspendedFor: SuspensionReason | null;
  lastCheckAt: number | null;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    prescribers: Access & {
      userId: string;
      details: string;
      record: string;
      warned: string;
      emrKey: string | null;
    };
  }
}

/** Someone on the roster. It stays when their account is deleted. */
export interface Entry extends Access {
  user: UserRow;
  details: Details;
  record: EnrolmentRecord;
  /** The warnings of an ending registration that have been given. */
  warned: string[];
}

const runLength = 250;
const collator = new Intl.Collator();

type Named = Pick<UserRow, 'sortKey'>;

export const byName = (first: Named, second: Named): number =>
  collator.compare(first.sortKey, second.sortKey);

async function entriesOf(context: ReadContext, userIds: string[]): Promise<Entry[]> {
  const rows = await context.db
    .selectFrom('prescribers')
    .selectAll()
    .where(isAmong(context, 'userId', userIds))
    .execute();
  if (rows.length === 0) return [];
  const byId = new Map(rows.map((row) => [row.userId, row]));
  const users = await context.db
    .selectFrom('users')
    .selectAll()
    .where(isAmong(context, 'id', [...byId.keys()]))
    .execute();
  return users.flatMap((user) => {
    const row = byId.get(user.id);
    if (!row) return [];
    const details = JSON.parse(row.details) as Details;
    const record = JSON.parse(row.record) as EnrolmentRecord;
    return { ...row, user, details, record, warned: JSON.parse(row.warned) as string[] };
  });
}

/** The ids of those who meet any of these. Each is asked apart, so that its own index answers it. */
export async function idsOnRoster(
  { db }: ReadContext,
  ...conditions: Expression<SqlBool>[]
): Promise<string[]> {
  const ids: string[][] = [];
  for (const condition of conditions) {
    const rows = await db.selectFrom('prescribers').select('userId').where(condition).execute();
    ids.push(rows.map(({ userId }) => userId));
  }
  return ids.flat();
}

/** By name. With no ids, everyone. */
export async function readRoster(context: ReadContext, userIds?: string[]): Promise<Entry[]> {
  const ids = [...new Set(userIds ?? (await idsOnRoster(context, sql<SqlBool>`1 = 1`)))];
  const entries: Entry[] = [];
  for (let start = 0; start < ids.length; start += runLength)
    entries.push(...(await entriesOf(context, ids.slice(start, start + runLength))));
  return entries.sort((first, second) => byName(first.user, second.user));
}

export async function entryOf(context: ReadContext, userId: string): Promise<Entry | undefined> {
  return (await readRoster(context, [userId]))[0];
}

export async function findEntry(context: ReadContext, userId: string): Promise<Entry> {
  const entry = await entryOf(context, userId);
  if (!entry) throw refusal('prescriberNotFound');
  context.concerns(subjectOf(entry.user));
  return entry;
}

export const newEntry = (user: UserRow, details: Details): Entry => ({
  ...{ user, details, version: 1, warned: [] },
  ...{ listId: null, grantedAt: null, suspendedFor: null, lastCheckAt: null },
  record: { proofing: null, terms: null, credentials: [] },
});

export function entryRow(entry: Entry): CompanyTables['prescribers'] {
  const { user, details, record, warned, version, listId, grantedAt, suspendedFor, lastCheckAt } =
    entry;
  return {
    ...{ userId: user.id, version, listId, grantedAt, suspendedFor, lastCheckAt },
    details: JSON.stringify(details),
    record: JSON.stringify(record),
    warned: JSON.stringify(warned),
    emrKey: details.emrId && caselessKey(details.emrId),
  };
}

export async function storeEntry({ db }: WriteContext, entry: Entry): Promise<Entry> {
  await upsert(db, 'prescribers', ['userId'], entryRow(entry));
  return entry;
}

/** For a change to what approvers are shown. It voids the list that they were signing. */
export async function reviseEntry(
  context: WriteContext,
  entry: Entry,
  change: Partial<Entry>,
): Promise<Entry> {
  if (entry.listId)
    await voidList(context, entry.listId, { because: 'edited', subject: subjectOf(entry.user) });
  return storeEntry(context, { ...entry, ...change, listId: null, version: entry.version + 1 });
}
