import { isDeepStrictEqual } from 'node:util';
import { fieldRules, userFields, userStatus, type UserFields } from '#contract/people/users';
import { isRefusal, message, parseInput, refusal, Refusal } from '#contract/platform/core';
import { readRoles } from '#service/people/roles';
import {
  addUser,
  caselessKey,
  deactivateLeaver,
  editUser,
  findManagedUser,
  fullName,
  makeWayFor,
  reactivateLeaver,
  removerOf,
  sourceOf,
  subjectOf,
  updateUser,
  withStoredPhone,
  type UserExtensions,
  type UserRow,
} from '#service/people/users';
import type { ReadContext, WriteContext } from '#service/platform/core';
import { textOf, type Resource } from '../standard.ts';
import type { Call, ResourceKind } from './kind.ts';
import { mayRemove, reasonsOf, unlessRefused } from './removal.ts';
import { refuseIfRemovedByHand } from './returners.ts';
import { userSchema } from './schema.ts';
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

const asRemover = ({ companyId, actor }: ReadContext) => ({ id: companyId, name: actor.name });

export function userKind(extensions: UserExtensions): ResourceKind {
  async function deactivate(
    context: WriteContext,
    user: UserRow,
    { client }: Call,
  ): Promise<Refusal | undefined> {
    const other = user.sourceId === context.actor.id ? undefined : await sourceOf(context, user);
    if (other || !mayRemove(context, client, await readRoles(context), user)) {
      // Once it has been done by hand, the client's next try passes.
      if (!isActive(user)) return undefined;
      if (other) throw refusal('fieldOwnedElsewhere', { source: other.name });
      throw refusal('accountAboveYours', { name: fullName(user) });
    }
    const outcome = await deactivateLeaver(context, extensions, user, asRemover(context));
    if (outcome instanceof Refusal) return outcome;
    await adopt(context, user);
    return undefined;
  }

  /** The client is told that they are gone, and a restore then brings them back inactive. */
  async function whileDeleted(context: WriteContext, id: string, isLeaving: () => boolean) {
    const deleted = context.db
      .selectFrom('users')
      .selectAll()
      .where('status', '=', userStatus.deleted);
    const user = await deleted.where('id', '=', id).executeTakeFirst();
    if (user?.sourceId !== context.actor.id || !isLeaving()) return undefined;
    await deactivateLeaver(context, extensions, user, asRemover(context));
    return refusal('userNotFound');
  }

  async function save(context: WriteContext, id: string, before: Resource, after: Resource) {
    const own = await adopt(context, await findManagedUser(context, id));
    const fields = await checkedFields(context, after);
    if (fieldsOf(after).mobile === fieldsOf(before).mobile) delete fields.mobile;
    await makeWay(context, extensions, { ...fields, id }, after);
    const edited = await editUser(context, extensions, own, fields, () => ({}));
    await storeLink(context, edited, after);
    return edited;
  }

  /** Saves what came beside a deactivation, attribute by attribute, so that a bad one costs only itself. */
  async function saveWhatIsGood(
    context: WriteContext,
    id: string,
    [before, after]: [Resource, Resource],
    faults: Refusal[],
  ): Promise<void> {
    let saved = before;
    // A PUT with no user name is no whole resource, so what it lacks is not meant to be cleared.
    const names = after.userName ? Object.keys({ ...before, ...after }) : Object.keys(after);
    for (const name of names.filter((one) => !isDeepStrictEqual(before[one], after[one]))) {
      const next = { ...saved, [name]: after[name] };
      if (await unlessRefused(context, faults, () => save(context, id, saved, next))) saved = next;
    }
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
      await refuseIfRemovedByHand(context, fields, textOf(resource.externalId));
      await makeWay(context, extensions, fields, resource);
      const user = await addUser(context, fields);
      await updateUser(context, user, { sourceId: context.actor.id });
      await storeLink(context, user, resource);
      if (resource.active === false)
        await deactivateLeaver(context, extensions, user, asRemover(context));
      return user.id;
    },

    async change(context, id, edit, call) {
      const gone = await whileDeleted(context, id, () => edit({}).resource.active === false);
      if (gone) return gone;
      const { user, before } = await findForChange(context, id);
      const { resource, faults } = edit({ ...before, active: undefined });
      const isLeaving = resource.active === false;
      if (faults[0] && !isLeaving) throw faults[0];
      // Leaving `active` out enables nobody, and a leaver's record stays tied to its externalId.
      const tied = !isActive(user) && before.externalId ? { externalId: before.externalId } : {};
      const after: Resource = { active: before.active, ...tied, ...resource };
      refuseIfHandedOn(user, before, after);

      if (isLeaving) {
        context.attempts('userDeactivated');
        const refused = await deactivate(context, user, call);
        if (refused) return refused;
        await saveWhatIsGood(context, id, [{ ...before, active: false }, after], faults);
        if (faults.length === 0) return undefined;
        const reasons = reasonsOf(faults);
        call.note(message('scim', 'leftOut', { reasons }));
        await extensions.raiseAlert(context, { kind: 'partLeftOut', user, about: reasons });
        return undefined;
      }

      const isReturning = !isActive(user) && after.active === true;
      if (isReturning && (await removerOf(context, user)) !== context.actor.id) {
        after.active = false;
        call.note(message('errors', 'staysInactive', { name: fullName(user) }));
        context.audit({
          event: 'userActivated',
          subject: subjectOf(user),
          failure: 'staysInactive',
        });
      }
      if (isDeepStrictEqual(before, after)) return undefined;
      const edited = await save(context, id, before, after);
      if (isReturning) await reactivateLeaver(context, extensions, edited, asRemover(context));
      return undefined;
    },

    async remove(context, id, call) {
      const gone = await whileDeleted(context, id, () => true);
      if (gone) return gone;
      const { user, before } = await findForChange(context, id);
      const refused = await deactivate(context, user, call);
      if (refused) return refused;
      await storeLink(context, user, before, { isRemoved: true });
      context.audit({ event: 'scimUserRemoved', subject: subjectOf(user) });
      return undefined;
    },
  };
}
