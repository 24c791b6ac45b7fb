import { randomUUID } from 'node:crypto';
import {
  canBeDelegated,
  type Delegation,
  type delegations,
  type DelegationTerms,
} from '#contract/access/delegations';
import { userStatus } from '#contract/people/users';
import { refusal, type ParsedInputOf, type Permission } from '#contract/platform/core';
import { findApplication, isAssigned } from '#service/access/applications';
import { findGroup } from '#service/people/groups';
import {
  findManagedUser,
  findManagedUsers,
  findUser,
  findUsers,
  fullName,
  subjectOf,
  type UserRow,
} from '#service/people/users';
import { withTimes } from '#service/platform/companies';
import {
  changesBetween,
  countOf,
  demand,
  insertMany,
  isAmong,
  rowsWithIds,
  type DetailValue,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import {
  delegateOf,
  delegationPresenter,
  findDelegation,
  presentDelegation,
  type DelegationRow,
} from './delegation.ts';

const largestGroup = 1000;
const mostForOnePerson = 50;

/** A delegation lets others act as the person, so it takes the right to take over their account. */
const toArrange: Permission[] = ['applications.edit', 'users.resetPassword'];

async function findDelegator(
  context: ReadContext,
  userId: string,
  forAnother: Permission[],
): Promise<UserRow> {
  const user = await findUser(context, userId);
  context.concerns(subjectOf(user));
  if (userId === context.actor.id) return user;
  for (const permission of forAnother) demand(context, permission);
  return findManagedUser(context, userId, { evenDeleted: true });
}

function refuseIfInactive(user: UserRow, field?: string): void {
  if (user.status !== userStatus.active)
    throw refusal('userInactive', { name: fullName(user) }, field);
}

async function peopleCoveredBy(context: ReadContext, row: DelegationRow): Promise<string[]> {
  const { kind, id } = delegateOf(row);
  if (id === row.userId) throw refusal('delegationToSelf', {}, 'delegate');
  if (kind === 'person') {
    refuseIfInactive(await findUser(context, id), 'delegate');
    return [id];
  }
  const { name } = await findGroup(context, id);
  const members = await context.db
    .selectFrom('groupMembers')
    .select('userId')
    .where('groupId', '=', id)
    .limit(largestGroup + 1)
    .execute();
  if (members.length > largestGroup)
    throw refusal('delegationGroupTooLarge', { name, maximum: largestGroup }, 'delegate');
  return members.map(({ userId }) => userId).filter((userId) => userId !== row.userId);
}

async function refuseUnlessTheirs(context: ReadContext, user: UserRow, id: string): Promise<void> {
  const application = await findApplication(context, id);
  const details = { application: application.name, name: fullName(user) };
  if (!canBeDelegated(application.kind))
    throw refusal('delegationOfKind', details, 'applicationIds');
  // What was only delegated to them is not assigned, and so cannot be passed on.
  if (!(await isAssigned(context, application, user)))
    throw refusal('delegationNotTheirs', details, 'applicationIds');
}

async function store(
  context: WriteContext,
  user: UserRow,
  parties: Pick<DelegationRow, 'id' | 'delegateId' | 'groupId'>,
  terms: DelegationTerms,
): Promise<{ row: DelegationRow; people: number }> {
  const { applicationIds, startDate, endDate, reason } = await withTimes(context, terms);
  const { db, actor, now } = context;
  const { id: delegationId, delegateId, groupId } = parties;
  const row: DelegationRow = {
    ...{ id: delegationId, userId: user.id, delegateId, groupId },
    startsAt: Date.parse(startDate),
    endsAt: Date.parse(endDate),
    reason: reason ?? null,
    arrangedBy: actor.id === user.id ? null : actor.name,
  };
  refuseIfInactive(user);
  const people = await peopleCoveredBy(context, row);
  if (people.includes(actor.id ?? ''))
    throw refusal('delegationToArranger', { name: fullName(user) }, 'delegate');
  for (const id of applicationIds) await refuseUnlessTheirs(context, user, id);
  if (row.endsAt <= now) throw refusal('delegationOver', {}, 'endDate');

  await db.deleteFrom('delegations').where('id', '=', delegationId).execute();
  const open = db.selectFrom('delegations').where('userId', '=', user.id).where('endsAt', '>', now);
  if ((await countOf(open)) >= mostForOnePerson)
    throw refusal('delegationLimit', { maximum: mostForOnePerson });
  await db.insertInto('delegations').values(row).execute();
  const covered = applicationIds.map((applicationId) => ({ delegationId, applicationId }));
  await insertMany(context, 'delegationApplications', covered);
  const named = people.map((userId) => ({ delegationId, userId }));
  await insertMany(context, 'delegationPeople', named);
  return { row, people: people.length };
}

function logged(delegation: Delegation): Record<string, DetailValue> {
  const { applications, startDate, endDate, reason } = delegation;
  const names = applications.map(({ name }) => name).join(', ');
  return { applications: names, starts: startDate, ends: endDate, reason };
}

/** `person` is the delegate, unless that is a group. */
function delegateDetail({ delegate: { id, name }, delegationId }: Delegation, person?: UserRow) {
  const named = person ? { delegate: subjectOf(person).name } : { delegateGroup: name };
  return { ...named, delegateId: id, delegationId };
}

async function saveAndRecord(
  context: WriteContext,
  parties: Pick<DelegationRow, 'id' | 'userId' | 'delegateId' | 'groupId'>,
  terms: DelegationTerms,
  before: Record<string, DetailValue>,
): Promise<Delegation> {
  const user = await findDelegator(context, parties.userId, toArrange);
  const { row, people } = await store(context, user, parties, terms);
  const saved = await presentDelegation(context, row);
  const person = row.delegateId ? await findUser(context, row.delegateId) : undefined;
  context.audit({
    subject: subjectOf(user),
    detail: { ...delegateDetail(saved, person), ...(row.groupId && { members: people }) },
    changes: changesBetween(before, logged(saved)),
  });
  return saved;
}

export function addDelegation(
  context: WriteContext,
  { uniqueUserId, delegate, ...terms }: ParsedInputOf<typeof delegations.add>,
): Promise<Delegation> {
  const parties = {
    id: randomUUID(),
    userId: uniqueUserId ?? context.actor.id ?? '',
    delegateId: delegate.kind === 'person' ? delegate.id : null,
    groupId: delegate.kind === 'group' ? delegate.id : null,
  };
  return saveAndRecord(context, parties, terms, { reason: null });
}

export async function editDelegation(
  context: WriteContext,
  { delegationId, ...terms }: ParsedInputOf<typeof delegations.edit>,
): Promise<Delegation> {
  const row = await findDelegation(context, delegationId);
  await findDelegator(context, row.userId, toArrange);
  const before = await presentDelegation(context, row);
  if (before.state === 'ended') throw refusal('delegationEnded');
  return saveAndRecord(context, row, terms, logged(before));
}

export async function endDelegations(context: WriteContext, ids: string[]): Promise<void> {
  const { db, actor, now } = context;
  const all = db.selectFrom('delegations').selectAll();
  const rows = await rowsWithIds(context, all, ids, 'delegationNotFound');
  const others = rows.flatMap(({ userId }) => (userId === actor.id ? [] : userId));
  if (others[0]) {
    await findDelegator(context, others[0], ['applications.edit']);
    await findManagedUsers(context, { uniqueUserIdList: others }, { evenDeleted: true });
  }
  const named = await findUsers(
    context,
    rows.flatMap((row) => [row.userId, row.delegateId ?? row.userId]),
  );
  const people = new Map<string | null, UserRow>(named.map((user) => [user.id, user]));
  const present = await delegationPresenter(context, rows);

  const open = rows.filter((row) => present(row).state !== 'ended');
  // A delegation holds through the instant at which it ends.
  const endsAt = now - 1;
  const ending = db.updateTable('delegations').where(
    isAmong(
      context,
      'id',
      open.map(({ id }) => id),
    ),
  );
  await ending.where('startsAt', '>', endsAt).set({ startsAt: endsAt, endsAt }).execute();
  await ending.set({ endsAt }).execute();
  for (const row of open) {
    const [ended, user] = [present(row), people.get(row.userId)];
    const { applications } = logged(ended);
    context.audit({
      subject: user && subjectOf(user),
      detail: { ...delegateDetail(ended, people.get(row.delegateId)), applications },
    });
  }
}
