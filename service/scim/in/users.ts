import { isDeepStrictEqual } from 'node:util';
import { holdsAll, isRefusal, parseInput, refusal } from '../../../contract/core/index.ts';
import { fieldRules, userFields, type UserFields } from '../../../contract/users/index.ts';
import type { ReadContext, WriteContext } from '../../core/index.ts';
import { readRoles } from '../../roles/index.ts';
import {
  addUser,
  caselessKey,
  editUser,
  findManagedUser,
  fullName,
  makeWayFor,
  permissionsHeldBy,
  setActive,
  sourceOf,
  subjectOf,
  updateUser,
  withStoredPhone,
  type UserExtensions,
  type UserRow,
} from '../../users/index.ts';
import { textOf, type Resource } from '../standard.ts';
import type { ResourceKind } from './kind.ts';
import { userSchema } from './schema.ts';
import type { Client } from './tokens.ts';
import {
  documentOf,
  fieldsOf,
  isActive,
  linksOf,
  presentUsers,
  storeLink,
  visiblePeople,
} from './user-resource.ts';
import { searchUsers } from './user-search.ts';

/** SCIM demands nothing but a user name. */
const sentFields = userFields.extend({ firstName: fieldRules.name });

async function findVisible(context: ReadContext, id: string): Promise<UserRow> {
  const query = visiblePeople(context).selectAll().where('id', '=', id);
  const user = await query.executeTakeFirstOrThrow(() => refusal('userNotFound'));
  context.concerns(subjectOf(user));
  return user;
}

async function findForChange(context: ReadContext, id: string) {
  const user = await findVisible(context, id);
  const link = (await linksOf(context, [id])).get(id);
  return { user, before: documentOf(user, link) };
}

/** A number that cannot be dialled stays in the document, and is no reason to turn a person away. */
async function checkedFields(context: ReadContext, resource: Resource): Promise<UserFields> {
  const { mobile, ...fields } = fieldsOf(resource);
  const phone = await withStoredPhone(context, { mobile }).catch((error: unknown) => {
    if (isRefusal(error)) return { mobile: null };
    throw error;
  });
  return parseInput(sentFields, { ...fields, ...phone });
}

/** A leaver gives up their name only to someone who is known to be another person. */
async function makeWay(
  context: WriteContext,
  extensions: UserExtensions,
  wanted: UserFields & { id?: string },
  { externalId }: Resource,
): Promise<void> {
  const holders = await context.db
    .selectFrom('users')
    .select('id')
    .where('userNameKey', '=', caselessKey(wanted.userName))
    .execute();
  const [link] = (
    await linksOf(
      context,
      holders.map(({ id }) => id),
    )
  ).values();
  const isAnother = !!externalId && !!link?.externalId && link.externalId !== externalId;
  await makeWayFor(
    context,
    extensions,
    wanted,
    (holder, field) => !isActive(holder) && (field === 'email' || !!link?.isRemoved || isAnother),
  );
}

/** The first change by a client makes a person its own, unless a directory has them already. */
async function adopt(context: WriteContext, user: UserRow): Promise<UserRow> {
  const sourceId = context.actor.id;
  if (user.sourceId === sourceId) return user;
  const other = await sourceOf(context, user);
  if (other) throw refusal('fieldOwnedElsewhere', { source: other.name });
  await updateUser(context, user, { sourceId });
  context.audit({ event: 'scimUserLinked', subject: subjectOf(user) });
  return { ...user, sourceId };
}

/**
 * A client matches by user name, and so would take a leaver's record for the newcomer who has that
 * name now. Only the other `externalId` gives it away.
 */
function refuseIfHandedOn(user: UserRow, before: Resource, after: Resource): void {
  const keepsName = caselessKey(textOf(after.userName) ?? '') === user.userNameKey;
  if (!isActive(user) && keepsName && before.externalId && after.externalId !== before.externalId)
    throw refusal('scimLeaversRecord', { name: fullName(user) });
}

async function isWithinReach(context: ReadContext, user: UserRow): Promise<boolean> {
  return holdsAll(context.actor.permissions, permissionsHeldBy(await readRoles(context), user));
}

export function userKind(extensions: UserExtensions): ResourceKind {
  async function deactivate(context: WriteContext, id: string, client: Client): Promise<void> {
    const actor = { ...context.actor, permissions: client.forLeavers };
    const user = await findManagedUser({ ...context, actor }, id);
    await setActive(context, extensions, await adopt(context, user), false);
  }

  return {
    name: 'User',
    schema: userSchema,
    events: { add: 'userAdded', change: 'userEdited', remove: 'userDeactivated' },
    search: searchUsers,

    async read(context, id, shows) {
      const [resource] = await presentUsers(
        context,
        [await findVisible(context, id)],
        shows('groups'),
      );
      return resource ?? {};
    },

    async add(context, resource) {
      const fields = await checkedFields(context, resource);
      await makeWay(context, extensions, fields, resource);
      const user = await addUser(context, fields);
      await updateUser(context, user, { sourceId: context.actor.id });
      await storeLink(context, user, resource);
      if (resource.active === false) await setActive(context, extensions, user, false);
      return user.id;
    },

    async change(context, id, edit, client) {
      const { user, before } = await findForChange(context, id);
      // Leaving `active` out enables nobody, and a leaver's record stays tied to its externalId.
      const tied = !isActive(user) && before.externalId ? { externalId: before.externalId } : {};
      const after: Resource = { active: before.active, ...tied, ...edit(before) };
      if (isDeepStrictEqual(before, after)) return;
      refuseIfHandedOn(user, before, after);
      if (!after.active && isActive(user)) context.attempts('userDeactivated');
      // Entra renames a leaver as it disables them, and that must not keep a duty's holder active.
      if (!after.active && !(await isWithinReach(context, user)))
        return deactivate(context, id, client);

      const own = await adopt(context, await findManagedUser(context, id));
      const fields = await checkedFields(context, after);
      if (fieldsOf(after).mobile === fieldsOf(before).mobile) delete fields.mobile;
      await makeWay(context, extensions, { ...fields, id }, after);
      const edited = await editUser(context, extensions, own, fields, () => ({}));
      await storeLink(context, edited, after);
      await setActive(context, extensions, edited, after.active === true);
    },

    async remove(context, id, client) {
      const { user, before } = await findForChange(context, id);
      await deactivate(context, id, client);
      await storeLink(context, user, before, { isRemoved: true });
      context.audit({ event: 'scimUserRemoved', subject: subjectOf(user) });
    },
  };
}
