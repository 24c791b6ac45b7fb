// How many people there are of each kind, from the counts that the database keeps.
import {
  sql,
  type Expression,
  type ExpressionBuilder,
  type OperandExpression,
  type SqlBool,
} from 'kysely';
import { userStatus } from '#contract/people/users';
import {
  countOf,
  readTally,
  sumOf,
  type CompanyTables,
  type ReadContext,
} from '#service/platform/core';

/** A query for the ids of some people. */
export type UserIds = (context: ReadContext) => OperandExpression<string>;

/** Something that triggers count for each person. Migration 0034 says which rows make each. */
export type Mark =
  | 'password'
  | 'pin'
  | 'badge'
  | 'provider'
  | 'passkey'
  | 'page'
  | 'app'
  | 'token'
  | 'yubico'
  | 'face'
  | 'palm';

declare module '#service/platform/core' {
  interface CompanyTables {
    userMarks: { userId: string } & Record<Mark | 'inactive' | 'deleted', number>;
  }
}

/** Some people: those with the mark, and `others`, whom only a query can find. */
export interface Marked {
  mark?: Mark;
  others?: UserIds;
}

export interface Headcount {
  roleId: number;
  status: number;
  count: number;
}

export async function headcounts(context: ReadContext): Promise<Headcount[]> {
  return (await readTally(context, 'users')).map(({ key: [roleId, status], amount }) => ({
    roleId: Number(roleId),
    status: Number(status),
    count: amount,
  }));
}

export const isPresent = ({ status }: Headcount): boolean => status !== userStatus.deleted;

export async function countPeople(
  context: ReadContext,
  fits: (kind: Headcount) => boolean,
): Promise<number> {
  return (await headcounts(context)).filter(fits).reduce((sum, { count }) => sum + count, 0);
}

type People = ExpressionBuilder<CompanyTables, 'users'>;

function hasMark(user: People, kinds: Marked[]): Expression<SqlBool> {
  const marks = kinds.flatMap(({ mark }) => mark ?? []);
  if (marks.length === 0) return sql<SqlBool>`1 = 0`;
  const own = user.selectFrom('userMarks').select('userId').whereRef('userId', '=', 'users.id');
  return user.exists(own.where((row) => row.or(marks.map((mark) => row(mark, '>', 0)))));
}

/** The conditions that someone is of none of these kinds. */
export function isNoneOf(context: ReadContext, user: People, kinds: Marked[]): Expression<SqlBool> {
  return user.and([
    user.not(hasMark(user, kinds)),
    ...kinds.flatMap(({ others }) => (others ? user('id', 'not in', others(context)) : [])),
  ]);
}

/** Returns the function that counts those who are of any of some kinds, and not deleted. */
export async function markCounter(
  context: ReadContext,
): Promise<(kinds: Marked[], only?: 'active') => Promise<number>> {
  const tally = await readTally(context, 'marks');
  return async (kinds, only) => {
    let count = sumOf(
      tally,
      (key) =>
        !key.includes('deleted') &&
        !(only && key.includes('inactive')) &&
        kinds.some(({ mark }) => mark && key.includes(mark)),
    );
    const counted: Marked[] = kinds.flatMap(({ mark }) => (mark ? { mark } : []));
    for (const { others } of kinds) {
      if (!others) continue;
      count += await countOf(
        context.db
          .selectFrom('users')
          .where('id', 'in', others(context))
          .where('status', only ? '=' : '!=', only ? userStatus.active : userStatus.deleted)
          .where((user) => isNoneOf(context, user, counted)),
      );
      counted.push({ others });
    }
    return count;
  };
}
