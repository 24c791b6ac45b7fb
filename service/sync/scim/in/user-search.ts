import { setImmediate as breathe } from 'node:timers/promises';
import { caselessKey, type UserRow } from '#service/people/users';
import { countOf, isAmong, type ReadContext } from '#service/platform/core';
import type { Condition } from './filter.ts';
import type { Found, Search } from './query.ts';
import { presentUsers, visiblePeople } from './user-resource.ts';

const batchSize = 500;

/** The ids of all who could match, for the filters that clients send before each change. */
async function candidatesFor(
  { db }: ReadContext,
  { equals }: Condition,
): Promise<string[] | undefined> {
  const people = db.selectFrom('users').select('id');
  const linked = db.selectFrom('scimUsers').select('userId as id');
  const key = (path: string): string => caselessKey(String(equals[path]));
  const idsIn = async (query: { execute(): Promise<{ id: string }[]> }): Promise<string[]> =>
    (await query.execute()).map(({ id }) => id);

  if ('id' in equals) return [String(equals.id)];
  if ('userName' in equals) return idsIn(people.where('userNameKey', '=', key('userName')));
  if ('externalId' in equals)
    return idsIn(linked.where('externalId', '=', String(equals.externalId)));
  if (!('emails.value' in equals)) return undefined;
  const address = key('emails.value');
  return [
    ...(await idsIn(people.where('emailKey', '=', address))),
    ...(await idsIn(linked.where('otherEmails', 'like', `%${address.replaceAll('\\', '_')}%`))),
  ];
}

export async function searchUsers(context: ReadContext, search: Search): Promise<Found> {
  const { condition, skipped, count, shows } = search;
  const present = (page: UserRow[]) => presentUsers(context, page, shows('groups'));
  const everyone = visiblePeople(context);
  // By id, which is the order of arrival, so that a newcomer shifts nobody to another page.
  const ordered = everyone.selectAll().orderBy('id');
  if (!condition) {
    const page = await ordered.limit(count).offset(skipped).execute();
    return { total: await countOf(everyone), resources: await present(page) };
  }

  const candidates = await candidatesFor(context, condition);
  const query = candidates ? ordered.where(isAmong(context, 'id', candidates)) : ordered;
  const page: UserRow[] = [];
  let total = 0;
  for (let after: string | undefined = ''; after !== undefined; await breathe()) {
    const batch: UserRow[] = await query.where('id', '>', after).limit(batchSize).execute();
    const resources = await presentUsers(context, batch, condition.reads.includes('groups'));
    for (const user of batch.filter((_, index) => condition.test(resources[index])))
      if ((total += 1) > skipped && page.length < count) page.push(user);
    after = batch[batchSize - 1]?.id;
  }
  return { total, resources: await present(page) };
}
