// Who may come in to an application, and what it is told of them.
import type { ErrorName } from '../../contract/core/index.ts';
import { isAssigned, subjectOfApplication, type ApplicationRow } from '../applications/index.ts';
import type { ReadContext } from '../core/index.ts';
import { delegatorsOf } from '../delegations/index.ts';
import type { SessionRow, Situation } from '../sessions/index.ts';
import { findUser, type UserRow } from '../users/index.ts';

/** Whom a person may be in an application: themself first, and then those who have delegated it. */
export async function identitiesOf(
  context: ReadContext,
  application: ApplicationRow,
  user: UserRow,
): Promise<UserRow[]> {
  const own = (await isAssigned(context, application, user)) ? [user] : [];
  return [...own, ...(await delegatorsOf(context, user, application))];
}

/** The access decision's step for an application. */
export async function objectionOfApplication(
  context: ReadContext,
  { user, application, actingFor }: Situation,
): Promise<ErrorName | null> {
  const row = await context.db
    .selectFrom('applications')
    .selectAll()
    .where('id', '=', application?.id ?? '')
    .executeTakeFirst();
  // One that a person has added to their own launcher.
  if (!row) return (actingFor ?? user).id === user.id ? null : 'delegationNotInForce';
  if (row.status !== 'active') return 'applicationInactive';

  const mayBeSelf = (actingFor ?? user).id === user.id;
  if (mayBeSelf && (await isAssigned(context, row, user))) return null;
  if (actingFor?.id === user.id) return 'notAssigned';

  const delegators = await delegatorsOf(context, user, row);
  if (delegators.some(({ id }) => id === (actingFor?.id ?? id))) return null;
  return actingFor ? 'delegationNotInForce' : 'notAssigned';
}

export interface Bearer {
  /** Whom the application is told of. */
  person: UserRow;
  /** Who is at the keyboard, where that is someone else. */
  delegate: UserRow | null;
}

/** Who they are, as the application is told it, and as the access decision is asked it. */
export async function bearerOf(
  context: ReadContext,
  application: ApplicationRow,
  { userId, actingForId }: Pick<SessionRow, 'userId' | 'actingForId'>,
) {
  const user = await findUser(context, userId);
  const person = actingForId ? await findUser(context, actingForId) : user;
  const bearer: Bearer = { person, delegate: actingForId ? user : null };
  return {
    bearer,
    who: { user, actingFor: person, application: subjectOfApplication(application) },
  };
}

export async function groupNamesOf({ db }: ReadContext, user: UserRow): Promise<string[]> {
  const joined = db.selectFrom('groupMembers').select('groupId').where('userId', '=', user.id);
  const groups = db.selectFrom('groups').select('name').where('id', 'in', joined);
  return (await groups.orderBy('nameKey').execute()).map(({ name }) => name);
}
