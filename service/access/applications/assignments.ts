import type { applications, Assignment } from '#contract/access/applications';
import { userStatus } from '#contract/people/users';
import { refusal, type ParsedInputOf } from '#contract/platform/core';
import { findGroup, subjectOfGroup } from '#service/people/groups';
import {
  findUser,
  fullName,
  presentPeople,
  subjectOf,
  type UserHook,
  type UserQuery,
  type UserRow,
} from '#service/people/users';
import {
  countOf,
  personLookup,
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
  let changed = 0;

  const set = async (table: AssignmentTable, subject: Subject): Promise<void> => {
    const row = { applicationId, assigneeId: subject.id };
    const query = isGiven
      ? db
          .insertInto(table)
          .values(row)
          .onConflict((conflict) => conflict.doNothing())
          .returning('assigneeId')
      : db
          .deleteFrom(table)
          .where((where) => where.and(row))
          .returning('assigneeId');
    if (!(await query.executeTakeFirst())) return;
    audit({ subject, detail: { applicationName: application.name, applicationId } });
    changed += 1;
  };

  for (const groupId of groupIds)
    await set('applicationGroups', subjectOfGroup(await findGroup(context, groupId)));
  for (const userId of uniqueUserIdList) {
    const user = await findUser(context, userId);
    if (isGiven && user.status === userStatus.deleted)
      throw refusal('userDeleted', { name: fullName(user) });
    await set('applicationPeople', subjectOf(user));
  }
  return { changed };
}

export const leaveAllApplications: UserHook = async ({ db }, user) => {
  await db.deleteFrom('applicationPeople').where('assigneeId', '=', user.id).execute();
};
