import type { applications, Assignment } from '#contract/access/applications';
import { userStatus } from '#contract/people/users';
import { refusal, type ParsedInputOf } from '#contract/platform/core';
import { subjectOfGroup } from '#service/people/groups';
import {
  findUsers,
  fullName,
  isOneOf,
  presentPeople,
  subjectOf,
  type UserHook,
  type UserQuery,
  type UserRow,
} from '#service/people/users';
import {
  countOf,
  insertMany,
  personLookup,
  rowsWithIds,
  type ReadContext,
  type Subject,
  type WriteContext,
} from '#service/platform/core';
import { findApplication, type ApplicationRow } from './application.ts';

interface AssignmentRow {
  applicationId: string;
  assigneeId: string;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    applicationPeople: AssignmentRow;
    applicationGroups: AssignmentRow;
  }
}

export type AssignmentTable = 'applicationPeople' | 'applicationGroups';

const assigneesOf = ({ db }: ReadContext, table: AssignmentTable, { id }: ApplicationRow) =>
  db.selectFrom(table).select('assigneeId').where('applicationId', '=', id);

/** Narrows people to those who have been given an application, by name or through a group. */
export function onlyAssigned(
  context: ReadContext,
  application: ApplicationRow,
  people: UserQuery,
): UserQuery {
  if (application.isForEveryone) return people;
  return people.where((row) =>
    row.or([
      row.exists(
        row
          .selectFrom('applicationPeople')
          .select('assigneeId')
          .where('applicationId', '=', application.id)
          .whereRef('assigneeId', '=', 'users.id'),
      ),
      row.exists(
        row
          .selectFrom('groupMembers')
          .select('groupId')
          .whereRef('userId', '=', 'users.id')
          .where('groupId', 'in', assigneesOf(context, 'applicationGroups', application)),
      ),
    ]),
  );
}

const applicationIdsOf = personLookup(
  (db, userId) =>
    db
      .selectFrom('applicationPeople')
      .select('applicationId')
      .where('assigneeId', '=', userId)
      .unionAll(
        db
          .selectFrom('groupMembers')
          .innerJoin('applicationGroups', 'assigneeId', 'groupId')
          .select('applicationId')
          .where('userId', '=', userId),
      ),
  (rows) => rows.map(({ applicationId }) => applicationId),
);

export async function isAssigned(
  context: ReadContext,
  application: ApplicationRow,
  user: UserRow,
): Promise<boolean> {
  if (application.isForEveryone) return true;
  return (await applicationIdsOf(context, user.id)).includes(application.id);
}

export async function pageOfAssignments(
  context: ReadContext,
  { applicationId, page, pageSize }: ParsedInputOf<typeof applications.assignments>,
): Promise<{ rows: Assignment[]; total: number }> {
  const application = await findApplication(context, applicationId);
  const groups = await context.db
    .selectFrom('groups')
    .select(['id', 'name'])
    .where('id', 'in', assigneesOf(context, 'applicationGroups', application))
    .orderBy('nameKey')
    .execute();
  const skipped = (page - 1) * pageSize;
  const shownGroups = groups.slice(skipped, skipped + pageSize);

  const assigned = assigneesOf(context, 'applicationPeople', application);
  const people = presentPeople(context).where('id', 'in', assigned);
  const shownPeople = await people
    .selectAll()
    .orderBy('sortKey')
    .orderBy('position')
    .limit(pageSize - shownGroups.length)
    .offset(Math.max(0, skipped - groups.length))
    .execute();
  return {
    rows: [
      ...shownGroups.map((group) => ({ kind: 'group' as const, ...group })),
      ...shownPeople.map((user) => ({ kind: 'person' as const, ...subjectOf(user) })),
    ],
    total: groups.length + (await countOf(people)),
  };
}

export async function setAssignments(
  context: WriteContext,
  { applicationId, uniqueUserIdList, groupIds }: ParsedInputOf<typeof applications.assign>,
  isGiven: boolean,
): Promise<{ changed: number }> {
  const { db, audit } = context;
  const application = await findApplication(context, applicationId);

  const set = async (table: AssignmentTable, subjects: Subject[]): Promise<number> => {
    const isNamed = isOneOf(context, subjects, 'assigneeId');
    const before = await assigneesOf(context, table, application).where(isNamed).execute();
    const assigned = new Set(before.map(({ assigneeId }) => assigneeId));
    const changed = subjects.filter(({ id }) => assigned.has(id) !== isGiven);
    if (isGiven)
      await insertMany(
        context,
        table,
        changed.map(({ id }) => ({ applicationId, assigneeId: id })),
      );
    else
      await db
        .deleteFrom(table)
        .where('applicationId', '=', applicationId)
        .where(isNamed)
        .execute();
    for (const subject of changed)
      audit({ subject, detail: { applicationName: application.name, applicationId } });
    return changed.length;
  };

  const groups = await rowsWithIds(
    context,
    db.selectFrom('groups').selectAll(),
    groupIds,
    'groupNotFound',
  );
  const users = await findUsers(context, uniqueUserIdList);
  const deleted = isGiven && users.find(({ status }) => status === userStatus.deleted);
  if (deleted) throw refusal('userDeleted', { name: fullName(deleted) });
  const changed = await set('applicationGroups', groups.map(subjectOfGroup));
  return { changed: changed + (await set('applicationPeople', users.map(subjectOf))) };
}

export const leaveAllApplications: UserHook = async ({ db }, user) => {
  await db.deleteFrom('applicationPeople').where('assigneeId', '=', user.id).execute();
};
