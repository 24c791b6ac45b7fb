// Each of these changes some people in one transaction, and says what came of each.
import { roleIds } from '#contract/people/roles';
import { userStatus } from '#contract/people/users';
import { isRefusal, message, Refusal } from '#contract/platform/core';
import type { SyncLine } from '#contract/sync/directories';
import { readRoles, roleIn } from '#service/people/roles';
import {
  caselessKey,
  deactivateLeaver,
  deactivatePlainLeavers,
  draftEdit,
  editUser,
  findManagedUser,
  giveRole,
  isPlainLeaver,
  makeWayFor,
  mayManage,
  reactivateLeaver,
  storeEdits,
  subjectOf,
  userPresenter,
  type Edit,
  type UserExtensions,
  type UserRow,
} from '#service/people/users';
import { readSettings } from '#service/platform/companies';
import { asTimeAllows, isAmong, updateMany, type WriteContext } from '#service/platform/core';
import type { StoredDirectory } from '../directory.ts';
import type { Link, LinkRow } from '../links.ts';
import { fieldsOf, type Fields } from './fields.ts';
import type { Plan, Wanted } from './plan.ts';
import type { Reading } from './read.ts';

export interface Sync {
  directory: StoredDirectory;
  extensions: UserExtensions;
  reading: Reading;
  /** By the id of the person here. */
  links: Map<string, Link>;
  /** In a preview or a held run, those who count as deactivated and are not. */
  rehearsedLeavers: Set<string>;
  isRehearsal: boolean;
}

/** Takes those for whom a step had no time. */
export type GiveBack<Item> = (left: Item[]) => void;

/** A refusal undoes this one person's change, and the rest go on. */
export async function forOne(
  context: WriteContext,
  name: string,
  work: () => Promise<SyncLine[]>,
): Promise<SyncLine[]> {
  try {
    return await context.tentatively(work);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return [{ outcome: 'problem', name, note: error.message }];
  }
}

export const nameOf = ({ person }: Wanted): string =>
  person.fields.userName || person.path || person.externalId;

export const problems = (name: string, notes: string[]): SyncLine[] =>
  notes.map((note) => ({ outcome: 'problem', name, note }));

async function updateLink(
  { db }: WriteContext,
  userId: string,
  columns: Partial<LinkRow>,
): Promise<void> {
  await db.updateTable('directoryLinks').set(columns).where('userId', '=', userId).execute();
}

/** Frees the name and the address. An address that someone else still has is left out, and tried again next time. */
export async function clearTheWay(
  context: WriteContext,
  sync: Sync,
  id: string | undefined,
  fields: Fields,
  notes: string[],
): Promise<{ isWhole: boolean }> {
  const madeWay: string[] = [];
  await makeWayFor(context, sync.extensions, { ...fields, id }, (holder, field) => {
    const there = sync.reading.people.get(sync.links.get(holder.id)?.externalId ?? '');
    const hasGivenUp = there?.isEnabled
      ? caselessKey(there.fields[field]?.trim() ?? '') !== holder[`${field}Key`]
      : holder.status !== userStatus.active || sync.rehearsedLeavers.has(holder.id);
    if (hasGivenUp) madeWay.push(holder.id);
    return hasGivenUp;
  });
  for (const userId of madeWay) await updateLink(context, userId, { seen: '' });

  const holder = await context.db
    .selectFrom('users')
    .select('id')
    .where('emailKey', '=', caselessKey(fields.email ?? ''))
    .executeTakeFirst();
  if (!holder || holder.id === id) return { isWhole: true };
  notes.push(message('directories', 'addressShared', { email: fields.email ?? '' }));
  fields.email = null;
  return { isWhole: false };
}

export function findPeople(context: WriteContext, userIds: string[]): Promise<UserRow[]> {
  const people = context.db.selectFrom('users').selectAll();
  return people
    .where(isAmong(context, 'id', userIds))
    .orderBy('sortKey')
    .execute();
}

/** Those of these people whom the directory may change, and a line for each of the others. */
export async function manageableAmong(
  context: WriteContext,
  found: UserRow[],
): Promise<{ users: UserRow[]; lines: SyncLine[] }> {
  const present = await userPresenter(context);
  const { true: users = [], false: above = [] } = Object.groupBy(
    found,
    (user) => `${present(user).canManage}`,
  );
  const lines = above.flatMap((user) =>
    problems(subjectOf(user).name, [message('directories', 'above')]),
  );
  return { users, lines };
}

export async function deactivate(
  context: WriteContext,
  sync: Sync,
  leavers: Plan['leavers'],
  giveBack: GiveBack<Plan['leavers'][number]>,
): Promise<SyncLine[]> {
  const reasons = new Map(leavers.map(({ link, why }) => [link.userId, why]));
  const lineFor = (user: UserRow): SyncLine => ({
    outcome: 'deactivated',
    name: subjectOf(user).name,
    note: message('directories', reasons.get(user.id) ?? 'gone'),
  });
  const { plain = [], others = [] } = Object.groupBy(
    await findPeople(context, [...reasons.keys()]),
    (user) => (isPlainLeaver(context, user) ? 'plain' : 'others'),
  );
  // A held run may have everyone to list, and only for an owner can the answer be another.
  if (!sync.isRehearsal)
    await deactivatePlainLeavers(context, sync.extensions, plain, sync.directory);
  const lines = plain.map(lineFor);
  const left = new Set(others.map(({ id }) => id));
  for (const user of asTimeAllows(others, sync)) {
    left.delete(user.id);
    const line = lineFor(user);
    const leave = async (): Promise<SyncLine[]> => {
      const outcome = await deactivateLeaver(context, sync.extensions, user, sync.directory);
      if (outcome instanceof Refusal) return problems(line.name, [outcome.message]);
      return outcome ? [line] : [];
    };
    lines.push(...(await forOne(context, line.name, leave)));
  }
  giveBack(leavers.filter(({ link }) => left.has(link.userId)));
  return lines;
}

/** Someone who has been erased is no longer worth a line. */
export async function listKeptOut(
  context: WriteContext,
  _: Sync,
  userIds: string[],
): Promise<SyncLine[]> {
  const note = message('directories', 'keptOut');
  return (await findPeople(context, userIds))
    .filter(({ status, deletedAt }) => status === userStatus.inactive || deletedAt !== null)
    .map((user) => ({ outcome: 'keptOut', name: subjectOf(user).name, note }));
}

const labelsOf = (changes: Edit['changes']): string[] =>
  Object.keys(changes).map((field) => message('directoryFields', field as 'email'));

export async function bringUpToDate(
  context: WriteContext,
  sync: Sync,
  wanted: Wanted,
  link: Pick<Link, 'userId' | 'mappedRoleId' | 'hasLeft'>,
): Promise<SyncLine[]> {
  const { seen, mappedRoleId } = wanted;
  const before = await findManagedUser(context, link.userId);
  const { fields, notes } = fieldsOf(wanted.person, (await readSettings(context)).region);
  const { isWhole } = await clearTheWay(context, sync, before.id, fields, notes);
  // A role that was given by hand since outlasts the loss of a group. Joining another replaces it.
  const hasOwnRole = before.roleId !== (link.mappedRoleId ?? roleIds.user) && !mappedRoleId;
  const roleId =
    mappedRoleId === link.mappedRoleId || hasOwnRole
      ? before.roleId
      : (mappedRoleId ?? roleIds.user);

  const changed: string[] = [];
  const after = await editUser(
    context,
    sync.extensions,
    before,
    { ...fields, roleId },
    (changes) => {
      changed.push(...labelsOf(changes));
      return {};
    },
  );
  if (roleId !== before.roleId)
    changed.push(
      message('directories', 'role', { name: roleIn(await readRoles(context), roleId).name }),
    );
  const isBack =
    link.hasLeft && (await reactivateLeaver(context, sync.extensions, after, sync.directory));
  await updateLink(context, after.id, { seen: isWhole ? seen : '', mappedRoleId });

  const { name } = subjectOf(after);
  const line: SyncLine = {
    outcome: isBack ? 'reactivated' : 'updated',
    name,
    note: changed.join(', '),
  };
  return [...(isBack || changed.length > 0 ? [line] : []), ...problems(name, notes)];
}

/** The loss of a group's role is a removal, so it applies even where the rest of a change is refused. */
async function takeRoleAway(
  context: WriteContext,
  sync: Sync,
  { link }: Plan['changed'][number],
): Promise<SyncLine[]> {
  const user = await findManagedUser(context, link.userId);
  if (user.roleId !== link.mappedRoleId) return [];
  await giveRole(context, sync.extensions, [user], roleIds.user);
  await updateLink(context, user.id, { mappedRoleId: null });
  const { name } = roleIn(await readRoles(context), roleIds.user);
  return [
    {
      outcome: 'updated',
      name: subjectOf(user).name,
      note: message('directories', 'role', { name }),
    },
  ];
}

/** Those whose name, address, role and status all stay go in together. Gives the others. */
async function updatePlain(
  context: WriteContext,
  sync: Sync,
  changed: Plan['changed'],
): Promise<{ lines: SyncLine[]; others: Plan['changed'] }> {
  const [{ region }, roles] = [await readSettings(context), await readRoles(context)];
  const found = await findPeople(
    context,
    changed.map(({ link }) => link.userId),
  );
  const byId = new Map(found.map((user) => [user.id, user]));
  const plain = new Map<Plan['changed'][number], Edit>();
  for (const one of changed) {
    const { link, person, mappedRoleId } = one;
    const user = byId.get(link.userId);
    if (user?.status !== userStatus.active || user.sourceId !== sync.directory.id) continue;
    if (link.hasLeft || mappedRoleId !== link.mappedRoleId || !mayManage(context, roles, user))
      continue;
    try {
      const { fields, notes } = fieldsOf(person, region);
      const edit = draftEdit(user, fields);
      if (notes.length === 0 && !edit.changes.userName && !edit.changes.email) plain.set(one, edit);
    } catch (error) {
      if (!isRefusal(error)) throw error;
    }
  }
  await storeEdits(context, sync.extensions, [...plain.values()], {});
  await updateMany(
    context,
    'directoryLinks',
    'userId',
    [...plain.keys()].map(({ link, seen }) => [link.userId, { seen }]),
  );
  const lines = [...plain.values()].flatMap(({ after, changes }): SyncLine[] => {
    const note = labelsOf(changes).join(', ');
    return note ? [{ outcome: 'updated', name: subjectOf(after).name, note }] : [];
  });
  return { lines, others: changed.filter((one) => !plain.has(one)) };
}

export async function update(
  context: WriteContext,
  sync: Sync,
  changed: Plan['changed'],
  giveBack: GiveBack<Plan['changed'][number]>,
): Promise<SyncLine[]> {
  const { lines, others } = await updatePlain(context, sync, changed);
  let done = 0;
  for (const one of asTimeAllows(others, sync)) {
    done += 1;
    const own = await forOne(context, nameOf(one), () =>
      bringUpToDate(context, sync, one, one.link),
    );
    const losesRole = one.link.mappedRoleId && one.link.mappedRoleId !== one.mappedRoleId;
    if (losesRole && own[0]?.outcome === 'problem')
      own.push(
        ...(await forOne(context, nameOf(one), () => takeRoleAway(context, sync, one))).filter(
          ({ outcome }) => outcome !== 'problem',
        ),
      );
    lines.push(...own);
  }
  giveBack(others.slice(done));
  return lines;
}
