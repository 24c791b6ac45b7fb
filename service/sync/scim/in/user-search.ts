import { sql } from 'kysely';
import { userStatus } from '#contract/people/users';
import {
  caselessKey,
  countPeople,
  mayHaveEmployeeNumber,
  type UserRow,
} from '#service/people/users';
import { countOf, inRunsOf, isAmong, type ReadContext } from '#service/platform/core';
import { urns } from '../standard.ts';
import type { Condition } from './filter.ts';
import type { Found, Search } from './query.ts';
import { presentUsers, visiblePeople } from './user-resource.ts';

const batchSize = 250;
const employeeNumber = `${urns.enterprise}.employeeNumber`;

/** The ids of all who could match, for the filters that clients send before each change. */
async function candidatesFor(
  context: ReadContext,
  { equals }: Condition,
): Promise<string[] | undefined> {
  const { db } = context;
  const people = db.selectFrom('users').select('id');
  const linked = db.selectFrom('scimUsers').select('userId as id');
  const key = (path: string): string => caselessKey(String(equals[path]));
  const idsIn = async (query: { execute(): Promise<{ id: string }[]> }): Promise<string[]> =>
    (await query.execute()).map(({ id }) => id);

  if ('id' in equals) return [String(equals.id)];
  if ('userName' in equals) return idsIn(people.where('userNameKey', '=', key('userName')));
  if ('externalId' in equals)
    return idsIn(linked.where('externalId', '=', String(equals.externalId)));
  if (employeeNumber in equals)
    return idsIn(people.where(mayHaveEmployeeNumber(context, [key(employeeNumber)])));
  if ('groups.value' in equals)
    return idsIn(
      db
        .selectFrom('groupMembers')
        .select('userId as id')
        .where('groupId', '=', key('groups.value')),
    );
  if (!('emails.value' in equals)) return undefined;
  const address = key('emails.value');
  return [
    ...(await idsIn(people.where('emailKey', '=', address))),
    ...(await idsIn(linked.where('otherEmails', 'like', `%${address.replaceAll('\\', '_')}%`))),
  ];
}

/** By id, which is the order of arrival, so that a newcomer shifts nobody to another page. */
const inOrder = (context: ReadContext) => visiblePeople(context).selectAll().orderBy('id');

/** For a filter that looks at nothing but `active`, or for none. */
async function pageByStatus(context: ReadContext, { condition, skipped, count }: Search) {
  const statuses: number[] = [userStatus.active, userStatus.inactive].filter(
    (status) => condition?.test({ active: status === userStatus.active }) ?? true,
  );
  const removed = context.db.selectFrom('scimUsers').select('userId').where('isRemoved', '=', 1);
  const hidden = statuses.includes(userStatus.inactive)
    ? await countOf(
        context.db
          .selectFrom('users')
          .where('id', 'in', removed)
          .where('status', '=', userStatus.inactive),
      )
    : 0;
  const total = (await countPeople(context, ({ status }) => statuses.includes(status))) - hidden;
  const [only] = statuses.length === 1 ? statuses : [];
  const page = await inOrder(context)
    .$if(only !== undefined, (query) => query.where('status', '=', sql.lit(only ?? 0)))
    .limit(Math.max(0, Math.min(count, total - skipped)))
    .offset(skipped)
    .execute();
  return { total, page };
}

async function pageByTest(context: ReadContext, condition: Condition, { skipped, count }: Search) {
  const candidates = await candidatesFor(context, condition);
  const query = candidates
    ? inOrder(context).where(isAmong(context, 'id', candidates))
    : inOrder(context);
  const withGroups = condition.reads.some(({ name }) => name === 'groups');
  const page: UserRow[] = [];
  let total = 0;
  for await (const batch of inRunsOf(batchSize, (last?: UserRow) =>
    query.where('id', '>', last?.id ?? ''),
  )) {
    const resources = await presentUsers(context, batch, withGroups);
    for (const user of batch.filter((_, index) => condition.test(resources[index])))
      if ((total += 1) > skipped && page.length < count) page.push(user);
  }
  return { total, page };
}

export async function searchUsers(context: ReadContext, search: Search): Promise<Found> {
  const { condition, shows } = search;
  const { total, page } = await (condition?.reads.some(({ name }) => name !== 'active')
    ? pageByTest(context, condition, search)
    : pageByStatus(context, search));
  return { total, resources: await presentUsers(context, page, shows('groups')) };
}
