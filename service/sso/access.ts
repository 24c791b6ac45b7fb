// Who may come in to an application, and what it is told of them.
import { refusal } from '../../contract/core/index.ts';
import { userStatus } from '../../contract/users/index.ts';
import { isAssigned, type ApplicationRow } from '../applications/index.ts';
import type { ReadContext } from '../core/index.ts';
import { delegatorsOf } from '../delegations/index.ts';
import { findUser, type UserRow } from '../users/index.ts';

/** Whom a person may be in an application: themself first, and then those who have delegated it. */
export async function identitiesOf(
  context: ReadContext,
  application: ApplicationRow,
  user: UserRow,
): Promise<UserRow[]> {
  if (application.status !== 'active' || user.status !== userStatus.active) return [];
  const own = (await isAssigned(context, application, user)) ? [user] : [];
  return [...own, ...(await delegatorsOf(context, user, application))];
}

export async function admit(
  context: ReadContext,
  application: ApplicationRow,
  user: UserRow,
): Promise<UserRow[]> {
  const identities = await identitiesOf(context, application, user);
  const error = application.status === 'active' ? 'notAssigned' : 'applicationInactive';
  if (identities.length > 0) return identities;
  throw refusal(error, { application: application.name, applicationId: application.id });
}

export interface Bearer {
  /** Whom the application is told of. */
  person: UserRow;
  /** Who is at the keyboard, where that is someone else. */
  delegate: UserRow | null;
}

/** Asked again at each use, so that what is taken away is gone at once. */
export async function bearerOf(
  context: ReadContext,
  application: ApplicationRow,
  { userId, actingForId }: { userId: string; actingForId: string | null },
): Promise<Bearer | undefined> {
  const user = await findUser(context, userId);
  const identities = await identitiesOf(context, application, user);
  const person = identities.find(({ id }) => id === (actingForId ?? userId));
  return person && { person, delegate: actingForId ? user : null };
}

export async function groupNamesOf({ db }: ReadContext, user: UserRow): Promise<string[]> {
  const joined = db.selectFrom('groupMembers').select('groupId').where('userId', '=', user.id);
  const groups = db.selectFrom('groups').select('name').where('id', 'in', joined);
  return (await groups.orderBy('nameKey').execute()).map(({ name }) => name);
}
