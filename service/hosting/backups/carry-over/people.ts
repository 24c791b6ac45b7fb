// People are as the backup has them, but for whatever keeps them out or takes power from them.
import { roleIds } from '#contract/people/roles';
import { userStatus } from '#contract/people/users';
import { holdsAll } from '#contract/platform/core';
import { readRoles, roleIn } from '#service/people/roles';
import { serviceActor, type Runtime } from '#service/platform/core';
import type { Listing } from './listing.ts';
import { alike, type Merge } from './merge.ts';

type Named = { company_id: string; id: string };

const { active, deleted } = userStatus;

/** Those who are taken whole from the replaced database. */
const whole = 'people_taken_whole';
const isWhole = (row: string): string => `${row}.id in (select id from ${whole})`;

export const roleKeyOf = (row: string): string => `'role ' || ${row}.id || ' ' || ${row}.role_id`;

const inBoth = (merge: Merge): string =>
  `users join ${merge.former('users')} later on later.id = users.id`;

async function chooseWhole(merge: Merge): Promise<void> {
  const users = merge.table('users');
  const former = merge.former('users');
  const choose = (where: string): Promise<unknown[]> =>
    merge.run(`insert into ${whole} select id from ${former} later
      where not ${isWhole('later')} and (${where}) returning id`);
  const isOwner = (row: string): string =>
    `${row}.role_id = ${roleIds.owner} and ${row}.status = ${active}`;
  const hasEvidence = merge.tables
    .filter(({ rule }) => rule.keepsPeople)
    .map(({ name }) => `later.id in (select user_id from ${merge.former(name)})`);

  // Whoever came and was shut out is kept too, or last week's file would add them anew.
  await choose(`${merge.isNew(users)} and (later.status <> ${active} or later.lock_reason is not null
    or later.duties is not null or ${hasEvidence.join(' or ')})`);
  await choose(`${isOwner('later')} and later.company_id not in (
    select users.company_id from ${inBoth(merge)} where ${isOwner('users')} and ${isOwner('later')})`);
  // A code goes to a proven address, so a change of one is a change of factor.
  await choose(`exists (select 1 from users where users.id = later.id and (
    ${deleted} in (users.status, later.status) or (not (${alike(['email', 'mobile'], 'later', 'users')})
      and later.id in (select user_id from proven_addresses
        union select user_id from ${merge.former('proven_addresses')}))))`);

  // A name or an address that one of those took must be given up by whoever had it then.
  const holdsKeyOfWhole = (key: string): string => `(users.company_id, users.${key}) in (
    select company_id, ${key} from ${former} taken where ${isWhole('taken')})`;
  const isInTheWay = `(${holdsKeyOfWhole('user_name_key')} or ${holdsKeyOfWhole('email_key')})`;
  while ((await choose(`later.id in (select id from users where ${isInTheWay})`)).length > 0);
  await merge.run(
    `update users set user_name_key = null, email_key = null where ${isWhole('users')} or ${isInTheWay}`,
  );
}

export async function takeLowerRoles(
  merge: Merge,
  listing: Listing,
  runtime: Runtime,
  where = 'true',
): Promise<void> {
  const changed = await merge.run<Named & Record<'was' | 'became', number>>(
    `select users.company_id, users.id, users.role_id as was, later.role_id as became
    from ${inBoth(merge)} where users.role_id <> later.role_id and ${where}`,
  );
  for (const [companyId, people] of Map.groupBy(changed, (row) => row.company_id)) {
    const context = runtime.read({ companyId, actor: serviceActor });
    const roles = await readRoles(context);
    for (const { id, was, became } of people) {
      const before = roleIn(roles, was);
      if (
        before.kind !== 'deleted' &&
        holdsAll(roleIn(roles, became).permissions, before.permissions)
      )
        continue;
      await context.db.updateTable('users').set({ roleId: became }).where('id', '=', id).execute();
      listing.addPeople('roles', [{ company_id: companyId, id }]);
    }
  }
}

/** Before the rules of the other tables, which go by who is there. */
export async function carryPeople(merge: Merge, listing: Listing, runtime: Runtime): Promise<void> {
  const [users, aliases] = [merge.table('users'), merge.table('user_aliases')];
  listing.addPeople(
    'peopleOut',
    await merge.run<Named>(`select users.company_id, users.id from ${inBoth(merge)}
      where (later.status <> ${active} and later.status <> users.status)
        or (later.lock_reason is not null and users.lock_reason is null)`),
  );
  await merge.apply(merge.table('roles'));
  await takeLowerRoles(merge, listing, runtime);
  // An earlier restore dropped these people. One whose role had changed by then returns with none.
  await merge.run(`update users set role_id = ${roleIds.user}
    where not ${merge.isStillThere(users)} and not ${merge.wasUndone(roleKeyOf('users'))}`);

  await merge.run(`create temporary table ${whole} (id text primary key)`);
  await chooseWhole(merge);
  listing.addPeople(
    'peopleKept',
    await merge.run<Named>(`select company_id, id from ${merge.former('users')} later
      where ${isWhole('later')} and ${merge.isNew(users)}`),
  );
  await merge.takeColumns(users, users.columns, isWhole('later'));
  await merge.keep(users, isWhole('later'));
  await merge.run(`delete from user_aliases where user_id in (select id from ${whole})`);
  await merge.copy(aliases, `user_id in (select id from ${whole})`);
  await merge.run(`drop table ${whole}`);
}
