// Has the database leave out what a filter cannot match. The filter itself then judges the rest.
import { sql, type Expression, type SqlBool } from 'kysely';
import { fold } from '#contract/platform/core';
import { mayHaveEmployeeNumber } from '#service/people/users';
import { holdsText, type ReadContext } from '#service/platform/core';
import type { Filter, Test } from './filter.ts';
import { readName } from './names.ts';

/** True keeps every row, and false none. */
export type Narrowing = Expression<SqlBool> | boolean;

export const personClasses = ['top', 'person', 'organizationalPerson', 'inetOrgPerson'];
export const groupClasses = ['top', 'groupOfNames'];

/** SQLite refuses an expression that is 1,000 deep, so a longer list is joined by halves. */
const mostJoined = 20;

function narrowed(filter: Filter, byTest: (test: Test) => Narrowing): Narrowing {
  if (filter.kind === 'not') return true;
  if (filter.kind === 'unknown') return false;
  if (!('filters' in filter)) return byTest(filter);
  const parts = filter.filters.map((part) => narrowed(part, byTest));
  const deciding = filter.kind === 'or';
  if (parts.includes(deciding)) return deciding;
  const conditions = parts.filter((part) => typeof part !== 'boolean');
  return conditions.length === 0 ? !deciding : joined(conditions, filter.kind);
}

function joined(conditions: Expression<SqlBool>[], by: 'and' | 'or'): Expression<SqlBool> {
  const half = conditions.length >> 1;
  const parts =
    conditions.length > mostJoined
      ? [joined(conditions.slice(0, half), by), joined(conditions.slice(half), by)]
      : conditions;
  return sql<SqlBool>`(${sql.join(parts, sql` ${sql.raw(by)} `)})`;
}

export const firstValueOf = (dn: string): string => readName(dn)?.[0]?.[1] ?? '';

const hasClass = (test: Test, classes: string[]): boolean =>
  test.kind !== 'equal' || classes.some((name) => name.toLowerCase() === test.value);

function textIn(column: string, test: Test, keyOf = (text: string) => text): Narrowing {
  if (test.kind === 'present') return true;
  if (test.kind === 'equal') return sql<SqlBool>`${sql.ref(column)} = ${keyOf(test.value)}`;
  const [longest = ''] = [test.start, ...test.middles, test.end].sort(
    (a, b) => b.length - a.length,
  );
  // A pattern has a limit of its own in SQLite, and any part of the text narrows as rightly.
  return holdsText(column, Array.from(keyOf(longest)).slice(0, 100).join(''));
}

export function peopleWhoMayMatch(context: ReadContext, filter: Filter): Narrowing {
  const { db } = context;
  // To ask whether one named person is in a group, there is no need to read the group.
  const named =
    narrowed(filter, ({ kind, name }) => kind !== 'equal' || !['uid', 'mail'].includes(name)) ===
    false;
  return narrowed(filter, (test) => {
    switch (test.name) {
      case 'objectclass':
        return hasClass(test, personClasses);
      case 'uid':
        return textIn('userNameKey', test);
      case 'mail':
        return textIn('emailKey', test);
      case 'entryuuid':
        return textIn('id', test);
      case 'cn':
      case 'displayname':
        return textIn('sortKey', test, fold);
      case 'employeenumber':
        return test.kind !== 'equal' || mayHaveEmployeeNumber(context, [test.value]);
      case 'memberof': {
        if (test.kind !== 'equal' || named) return true;
        const group = db
          .selectFrom('groups')
          .select('id')
          .where('nameKey', '=', firstValueOf(test.value));
        return sql<SqlBool>`id in ${db.selectFrom('groupMembers').select('userId').where('groupId', 'in', group)}`;
      }
      default:
        return ['givenname', 'sn', 'mobile', 'departmentnumber'].includes(test.name);
    }
  });
}

export function groupsThatMayMatch({ db }: ReadContext, filter: Filter): Narrowing {
  return narrowed(filter, (test) => {
    switch (test.name) {
      case 'objectclass':
        return hasClass(test, groupClasses);
      case 'cn':
        return textIn('nameKey', test);
      case 'entryuuid':
        return textIn('id', test);
      case 'member': {
        if (test.kind !== 'equal') return true;
        const person = db
          .selectFrom('users')
          .select('id')
          .where('userNameKey', '=', firstValueOf(test.value));
        return sql<SqlBool>`id in ${db.selectFrom('groupMembers').select('groupId').where('userId', 'in', person)}`;
      }
      default:
        return false;
    }
  });
}
