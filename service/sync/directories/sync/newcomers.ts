import { userStatus } from '#contract/people/users';
import { isRefusal, message } from '#contract/platform/core';
import type { SyncLine } from '#contract/sync/directories';
import { readRoles } from '#service/people/roles';
import {
  caselessKey,
  deletedByName,
  giveRole,
  insertUsers,
  isSamePerson,
  nameClashes,
  newUserRow,
  permissionsHeldBy,
  refuseIfTaken,
  seatGiver,
  subjectOf,
  updateUser,
  userNamed,
  type UserRow,
} from '#service/people/users';
import { readSettings } from '#service/platform/companies';
import { asTimeAllows, insertMany, type WriteContext } from '#service/platform/core';
import { passwordFactor } from '#service/sign-in/factors';
import { linkOf, type LinkRow } from '../links.ts';
import { fieldsOf, type Fields } from './fields.ts';
import {
  bringUpToDate,
  clearTheWay,
  forOne,
  nameOf,
  problems,
  type GiveBack,
  type Sync,
} from './people.ts';
import type { Wanted } from './plan.ts';

/** Never an administrator or a leaver, whose account would pass to whoever has their name there. */
async function adopt(
  context: WriteContext,
  sync: Sync,
  wanted: Wanted,
  userName: string,
): Promise<SyncLine[] | undefined> {
  const user = sync.directory.adoptsAccounts ? await userNamed(context, userName) : undefined;
  if (
    user?.userNameKey !== caselessKey(userName) ||
    user.sourceId ||
    user.status !== userStatus.active
  )
    return undefined;
  if (
    permissionsHeldBy(await readRoles(context), user).length > 0 ||
    (await linkOf(context, user.id))
  )
    return undefined;

  await passwordFactor.remove(context, user);
  await updateUser(context, user, { sourceId: sync.directory.id });
  const link = { ...linkFor(sync, wanted, user.id), mappedRoleId: null };
  await insertMany(context, 'directoryLinks', [link]);
  context.audit({ event: 'accountLinked', subject: subjectOf(user) });
  const rest = (await bringUpToDate(context, sync, wanted, { ...link, hasLeft: false })).filter(
    ({ outcome }) => outcome === 'problem',
  );
  return [
    { outcome: 'updated', name: subjectOf(user).name, note: message('directories', 'adopted') },
    ...rest,
  ];
}

function linkFor(
  { directory }: Sync,
  { person, seen, mappedRoleId }: Wanted,
  userId: string,
): LinkRow {
  return {
    userId,
    directoryId: directory.id,
    externalId: person.externalId,
    seen,
    mappedRoleId,
  };
}

const rowFor = ({ now, actor }: WriteContext, fields: Fields): UserRow => ({
  ...newUserRow({ firstName: '', ...fields }, now),
  sourceId: actor.id,
});

async function insert(
  context: WriteContext,
  sync: Sync,
  newcomers: { wanted: Wanted; user: UserRow }[],
): Promise<SyncLine[]> {
  await insertUsers(
    context,
    newcomers.map(({ user }) => ({ user, detail: {} })),
  );
  await insertMany(
    context,
    'directoryLinks',
    newcomers.map(({ wanted, user }) => linkFor(sync, wanted, user.id)),
  );
  return newcomers.map(({ user }) => ({ outcome: 'added', name: subjectOf(user).name, note: '' }));
}

async function addWithCare(
  context: WriteContext,
  sync: Sync,
  wanted: Wanted,
  region: string,
): Promise<SyncLine[]> {
  const { fields, notes } = fieldsOf(wanted.person, region);
  const adopted = await adopt(context, sync, wanted, fields.userName);
  if (adopted) return adopted;
  const { isWhole } = await clearTheWay(context, sync, undefined, fields, notes);
  const user = rowFor(context, fields);
  await refuseIfTaken(context, user);
  const added = await insert(context, sync, [
    { user, wanted: isWhole ? wanted : { ...wanted, seen: '' } },
  ]);
  if (wanted.mappedRoleId) await giveRole(context, sync.extensions, [user], wanted.mappedRoleId);
  return [...added, ...problems(subjectOf(user).name, notes)];
}

/** Connecting a directory anew loses its links, and must not add again someone who was deleted by hand. */
async function deletedAmong(
  context: WriteContext,
  sync: Sync,
  newcomers: Wanted[],
): Promise<Set<Wanted>> {
  const keyOf = ({ person }: Wanted): string => caselessKey(person.fields.userName?.trim() ?? '');
  const deleted = await deletedByName(context, newcomers.map(keyOf));
  const found = new Set<Wanted>();
  for (const wanted of newcomers) {
    const described = { ...wanted.person.fields, userName: keyOf(wanted) };
    const isThem = deleted
      .get(keyOf(wanted))
      ?.some((user) => !sync.links.has(user.id) && isSamePerson(user, described));
    // Once they have been added by hand, they can be linked.
    if (isThem && !(await userNamed(context, keyOf(wanted)))) found.add(wanted);
  }
  return found;
}

/** Those of whom nothing is unusual go in together, since there may be thousands. */
export async function add(
  context: WriteContext,
  sync: Sync,
  all: Wanted[],
  giveBack: GiveBack<Wanted>,
): Promise<SyncLine[]> {
  const { region } = await readSettings(context);
  const keptOut = await deletedAmong(context, sync, all);
  const newcomers = all.filter((wanted) => !keptOut.has(wanted));
  const drafts = newcomers.flatMap((wanted) => {
    try {
      const { fields, notes } = fieldsOf(wanted.person, region);
      return notes.length > 0 || wanted.mappedRoleId
        ? []
        : { wanted, user: rowFor(context, fields) };
    } catch (error) {
      if (!isRefusal(error)) throw error;
      return [];
    }
  });
  const clashOf = await nameClashes(
    context,
    drafts.map(({ user }) => user),
  );
  const lacksSeat = await seatGiver(context);
  const claimed = new Set<string>();
  const plain = drafts.filter(({ user }) => {
    const keys = [`name ${user.userNameKey}`, `mail ${user.emailKey ?? user.id}`];
    if (clashOf(user) || keys.some((key) => claimed.has(key)) || lacksSeat(user)) return false;
    keys.forEach((key) => claimed.add(key));
    return true;
  });

  const lines = await insert(context, sync, plain);
  for (const wanted of keptOut)
    lines.push({
      outcome: 'keptOut',
      name: nameOf(wanted),
      note: message('directories', 'keptOut'),
    });
  const done = new Set(plain.map(({ wanted }) => wanted));
  const isLeft = (wanted: Wanted): boolean => !done.has(wanted);
  for (const wanted of asTimeAllows(newcomers.filter(isLeft), sync)) {
    done.add(wanted);
    lines.push(
      ...(await forOne(context, nameOf(wanted), () => addWithCare(context, sync, wanted, region))),
    );
  }
  giveBack(newcomers.filter(isLeft));
  return lines;
}
