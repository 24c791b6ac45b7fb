// Who took a person's access away. A source or a file gives back only what it took itself.
import { sql } from 'kysely';
import { userStatus } from '#contract/people/users';
import {
  insertMany,
  isAmong,
  upsert,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import { caselessKey, isOneOf, type UserRow } from './user.ts';

declare module '#service/platform/core' {
  interface CompanyTables {
    /** Someone who is inactive and has no row here was deactivated by hand. */
    userRemovals: { userId: string; removedBy: string; removedAt: number };
  }
}

/** Stands where a source's id would. All imports count as one. */
export const byImport = 'import';

export const removalsBy = ({ db }: ReadContext, remover: string) =>
  db.selectFrom('userRemovals').where('removedBy', '=', remover);

/** The source's id, or `byImport`. Undefined for someone who is active, or was removed by hand. */
export async function removerOf({ db }: ReadContext, user: UserRow): Promise<string | undefined> {
  const removal = db.selectFrom('userRemovals').select('removedBy').where('userId', '=', user.id);
  return (await removal.executeTakeFirst())?.removedBy;
}

export async function recordRemoval(
  { db, now }: WriteContext,
  user: UserRow,
  removedBy: string,
): Promise<void> {
  const row = { userId: user.id, removedBy, removedAt: now };
  await upsert(db, 'userRemovals', ['userId'], row);
}

/** For people who have none on record. */
export function recordRemovals(
  context: WriteContext,
  users: UserRow[],
  removedBy: string,
): Promise<void> {
  const rows = users.map(({ id }) => ({ userId: id, removedBy, removedAt: context.now }));
  return insertMany(context, 'userRemovals', rows);
}

/** Gives the ids of those who had one. */
export async function forgetRemovals(
  context: WriteContext,
  users: UserRow[],
): Promise<Set<string>> {
  const removals = context.db.deleteFrom('userRemovals').where(isOneOf(context, users));
  return new Set((await removals.returning('userId').execute()).map(({ userId }) => userId));
}

type Described = Pick<UserRow, 'userName'> &
  Partial<Record<'employeeNumber' | 'email' | 'firstName' | 'lastName', string | null>>;

/** For two who have the same user name. The surest detail that both have decides, if there is one. */
export function isSamePerson(one: Described, other: Described): boolean | undefined {
  const agree = (field: keyof Described): boolean | undefined =>
    one[field] && other[field] ? caselessKey(one[field]) === caselessKey(other[field]) : undefined;
  return agree('employeeNumber') ?? agree('firstName') ?? agree('email');
}

/** Only a person deletes, and the name is then free. A file or a client must not add them anew under it. */
export async function deletedByName(
  context: ReadContext,
  keys: string[],
): Promise<Map<string, UserRow[]>> {
  const people = context.db.selectFrom('users');
  // As a literal, so that the index of the deleted is used.
  const names = await people
    .select(['id', 'userName'])
    .where('status', '=', sql.lit(userStatus.deleted))
    .where('isSample', '=', 0)
    .execute();
  const wanted = new Set(keys);
  const ids = names.flatMap(({ id, userName }) => (wanted.has(caselessKey(userName)) ? id : []));
  if (ids.length === 0) return new Map();
  const deleted = await people
    .selectAll()
    .where(isAmong(context, 'id', ids))
    .execute();
  return Map.groupBy(deleted, ({ userName }) => caselessKey(userName));
}
