import { canBeDelegated } from '#contract/access/delegations';
import { isAssigned, type ApplicationRow } from '#service/access/applications';
import { subjectOf, whyOut, type UserRow } from '#service/people/users';
import { personLookup, type ReadContext, type WriteContext } from '#service/platform/core';
import { actorFor } from '#service/sign-in/sessions';

/**
 * Those that name the person and have not ended. By a group, they must be in it now and have been
 * in it when the delegation was saved: otherwise whoever edits groups could let themselves in.
 */
export function delegationsTo({ db, now }: ReadContext, user: UserRow) {
  const naming = db
    .selectFrom('delegationPeople')
    .select('delegationId')
    .where('userId', '=', user.id);
  const groups = db.selectFrom('groupMembers').select('groupId').where('userId', '=', user.id);
  return db
    .selectFrom('delegations')
    .where('id', 'in', naming)
    .where('endsAt', '>=', now)
    .where((row) => row.or([row('groupId', 'is', null), row('groupId', 'in', groups)]));
}

/** The applications for which `delegatorsOf` is worth asking. */
export async function idsDelegatedTo(context: ReadContext, user: UserRow): Promise<Set<string>> {
  const rows = await context.db
    .selectFrom('delegationApplications')
    .select('applicationId')
    .where('delegationId', 'in', delegationsTo(context, user).select('id'))
    .execute();
  return new Set(rows.map(({ applicationId }) => applicationId));
}

const isNamedInAny = personLookup(
  (db, userId) =>
    db.selectFrom('delegationPeople').select('userId').where('userId', '=', userId).limit(1),
  (rows) => rows.length > 0,
);

/** Those for whom this person may open the application now. Each must be assigned it themselves. */
export async function delegatorsOf(
  context: ReadContext,
  user: UserRow,
  application: ApplicationRow,
): Promise<UserRow[]> {
  if (!canBeDelegated(application.kind) || !(await isNamedInAny(context, user.id))) return [];
  const { db, now } = context;
  const covering = db
    .selectFrom('delegationApplications')
    .select('delegationId')
    .where('applicationId', '=', application.id);
  const givers = delegationsTo(context, user)
    .select('userId')
    .where('startsAt', '<=', now)
    .where('id', 'in', covering);
  const people = await db
    .selectFrom('users')
    .selectAll()
    .where('id', 'in', givers)
    .orderBy('sortKey')
    .execute();

  const delegators: UserRow[] = [];
  for (const person of people)
    if (!whyOut(person, now) && (await isAssigned(context, application, person)))
      delegators.push(person);
  return delegators;
}

/**
 * Puts the use in the delegator's own history. Returns what the delegate's sign-in record must add
 * to its detail, so that it names both.
 */
export async function recordActingFor(
  context: WriteContext,
  user: UserRow,
  delegator: UserRow,
  application: Pick<ApplicationRow, 'id' | 'name'>,
): Promise<{ actingFor: string; actingForId: string }> {
  const subject = subjectOf(delegator);
  context.audit({
    event: 'delegationUsed',
    actor: await actorFor(context, user),
    subject,
    detail: { application: application.name, applicationId: application.id },
  });
  return { actingFor: subject.name, actingForId: subject.id };
}
