// Who may come in to an application, and what it is told of them.
import type { ErrorName } from '#contract/platform/core';
import {
  applicationWithId,
  isAssigned,
  subjectOfApplication,
  type ApplicationRow,
} from '#service/access/applications';
import { delegatorsOf } from '#service/access/delegations';
import { groupsOfPerson } from '#service/people/groups';
import { findUser, type UserRow } from '#service/people/users';
import type { ReadContext } from '#service/platform/core';
import type { Situation } from '#service/sign-in/decision';
import type { SessionRow } from '#service/sign-in/sessions';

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
  const row = await applicationWithId(context, application?.id);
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

export async function groupNamesOf(context: ReadContext, user: UserRow): Promise<string[]> {
  return (await groupsOfPerson(context, user.id)).map(({ name }) => name);
}
