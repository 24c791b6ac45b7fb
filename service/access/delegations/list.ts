import {
  canBeDelegated,
  delegations,
  delegationState,
  shortestDelegateSearch,
  type Delegation,
} from '#contract/access/delegations';
import { userStatus } from '#contract/people/users';
import { searchWords, type OutputOf, type ParsedInputOf } from '#contract/platform/core';
import { isAssigned, type ApplicationRow } from '#service/access/applications';
import { fullName, type UserRow } from '#service/people/users';
import { holdsWords, matchesSearch, searchText, type ReadContext } from '#service/platform/core';
import { shortExportable } from '#service/platform/exports';
import { delegationPresenter, type DelegationRow } from './delegation.ts';

const mostPeopleFound = 6;
const mostGroupsFound = 3;

/** Those in force come first. */
export async function presentAll(
  context: ReadContext,
  rows: DelegationRow[],
): Promise<Delegation[]> {
  const rank = ({ state }: Delegation): number => delegationState.options.indexOf(state);
  return rows
    .toSorted((first, second) => first.endsAt - second.endsAt || first.id.localeCompare(second.id))
    .map(await delegationPresenter(context, rows))
    .sort((first, second) => rank(first) - rank(second));
}

const applicationNames = (delegation: Delegation): string =>
  delegation.applications.map(({ name }) => name).join('; ');

export async function listDelegations(
  context: ReadContext,
  { search, state }: Omit<ParsedInputOf<typeof delegations.list>, 'page' | 'pageSize'>,
): Promise<Delegation[]> {
  const words = searchWords(search ?? '');
  const all = await context.db.selectFrom('delegations').selectAll().execute();
  return (await presentAll(context, all)).filter((row) => {
    const text = searchText([row.fullName, row.delegate.name, applicationNames(row), row.reason]);
    return row.state === (state ?? row.state) && words.every((word) => text.includes(word));
  });
}

export async function delegableBy(context: ReadContext, user: UserRow): Promise<ApplicationRow[]> {
  const all = await context.db.selectFrom('applications').selectAll().orderBy('nameKey').execute();
  const theirs: ApplicationRow[] = [];
  for (const application of all.filter(({ kind }) => canBeDelegated(kind)))
    if (await isAssigned(context, application, user)) theirs.push(application);
  return theirs;
}

/** An end user can call this, so it tells only what a name badge would. */
export async function findDelegates(
  context: ReadContext,
  search: string,
): Promise<OutputOf<typeof delegations.findDelegates>['rows']> {
  const words = searchWords(search);
  if (words.join('').length < shortestDelegateSearch) return [];
  const isNamed = (name: string): boolean =>
    words.every((word) => searchText([name]).includes(word));
  const people = await context.db
    .selectFrom('users')
    .select(['id', 'firstName', 'lastName', 'userName', 'department'])
    .where('status', '=', userStatus.active)
    .where(await matchesSearch(context, 'users', search))
    .orderBy('sortKey')
    .limit(200)
    .execute();
  const groups = await context.db
    .selectFrom('groups')
    .select(['id', 'name'])
    .where(holdsWords('groups', search))
    .orderBy('nameKey')
    .execute();
  return [
    ...people
      .map((user) => ({ id: user.id, name: fullName(user), note: user.department }))
      // The index also holds numbers and addresses, which must not be found out by guessing.
      .filter(({ name }) => isNamed(name))
      .slice(0, mostPeopleFound)
      .map((person) => ({ ...person, kind: 'person' as const })),
    ...groups
      .filter(({ name }) => isNamed(name))
      .slice(0, mostGroupsFound)
      .map((group) => ({ ...group, kind: 'group' as const, note: null })),
  ];
}

export const delegationExport = shortExportable(delegations.list, 'delegations', listDelegations, {
  From: (delegation) => delegation.fullName,
  To: (delegation) => delegation.delegate.name,
  Kind: (delegation) => delegation.delegate.kind,
  Applications: applicationNames,
  Starts: (delegation) => delegation.startDate,
  Ends: (delegation) => delegation.endDate,
  State: (delegation) => delegation.state,
  Reason: (delegation) => delegation.reason,
  'Arranged by': (delegation) => delegation.arrangedBy,
});
