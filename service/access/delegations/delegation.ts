import type { Delegate, Delegation } from '#contract/access/delegations';
import { refusal } from '#contract/platform/core';
import { fullName, type UserHook } from '#service/people/users';
import {
  days,
  isAmong,
  isoTime,
  type ScheduledTask,
  type ReadContext,
} from '#service/platform/core';

export interface DelegationRow {
  id: string;
  /** Whose applications they are. */
  userId: string;
  /** One of these two is set. */
  delegateId: string | null;
  groupId: string | null;
  startsAt: number;
  endsAt: number;
  reason: string | null;
  arrangedBy: string | null;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    delegations: DelegationRow;
    delegationApplications: { delegationId: string; applicationId: string };
    /** The delegate, or the group's members when the delegation was last saved. */
    delegationPeople: { delegationId: string; userId: string };
  }
}

/** After that, the audit log alone remembers it. */
const endedKeptFor = days(90);

export function findDelegation({ db }: ReadContext, id: string): Promise<DelegationRow> {
  const query = db.selectFrom('delegations').selectAll().where('id', '=', id);
  return query.executeTakeFirstOrThrow(() => refusal('delegationNotFound'));
}

export function delegateOf({ delegateId, groupId }: DelegationRow): Omit<Delegate, 'name'> {
  return groupId ? { kind: 'group', id: groupId } : { kind: 'person', id: delegateId ?? '' };
}

function stateOf({ startsAt, endsAt }: DelegationRow, now: number): Delegation['state'] {
  if (endsAt < now) return 'ended';
  return startsAt > now ? 'upcoming' : 'active';
}

/** Reads what these rows name, and returns the function that presents each. */
export async function delegationPresenter(
  context: ReadContext,
  rows: DelegationRow[],
): Promise<(row: DelegationRow) => Delegation> {
  const { db, now } = context;
  const named = rows.flatMap((row) => [row.userId, delegateOf(row).id]);
  const people = await db
    .selectFrom('users')
    .select(['id', 'firstName', 'lastName', 'userName'])
    .where(isAmong(context, 'id', named))
    .execute();
  const groups = await db
    .selectFrom('groups')
    .select(['id', 'name'])
    .where(isAmong(context, 'id', named))
    .execute();
  const names = new Map([
    ...people.map((user) => [user.id, fullName(user)] as const),
    ...groups.map(({ id, name }) => [id, name] as const),
  ]);
  const delegationIds = rows.map(({ id }) => id);
  const covered = await db
    .selectFrom('delegationApplications')
    .innerJoin('applications', 'applications.id', 'delegationApplications.applicationId')
    .select(['delegationId', 'applicationId', 'name'])
    .where(isAmong(context, 'delegationId', delegationIds))
    .orderBy('nameKey')
    .execute();
  const applications = Map.groupBy(covered, ({ delegationId }) => delegationId);

  return (row) => ({
    delegationId: row.id,
    uniqueUserId: row.userId,
    fullName: names.get(row.userId) ?? '',
    delegate: { ...delegateOf(row), name: names.get(delegateOf(row).id) ?? '' },
    applications: applications.get(row.id) ?? [],
    startDate: isoTime(row.startsAt),
    endDate: isoTime(row.endsAt),
    state: stateOf(row, now),
    reason: row.reason,
    arrangedBy: row.arrangedBy,
  });
}

export async function presentDelegation(
  context: ReadContext,
  row: DelegationRow,
): Promise<Delegation> {
  return (await delegationPresenter(context, [row]))(row);
}

export const dropDelegationsOf: UserHook = async ({ db }, { id }) => {
  await db
    .deleteFrom('delegations')
    .where((row) => row.or([row('userId', '=', id), row('delegateId', '=', id)]))
    .execute();
  await db.deleteFrom('delegationPeople').where('userId', '=', id).execute();
};

export const dropOldDelegations: ScheduledTask = async ({ db, now }) => {
  await db
    .deleteFrom('delegations')
    .where('endsAt', '<', now - endedKeptFor)
    .execute();
};
