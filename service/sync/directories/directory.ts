import { customPermissions } from '#contract/people/roles';
import { ownedField } from '#contract/people/users';
import { holdsAll, refusal, type Permission } from '#contract/platform/core';
import type { Choices, Connection } from '#contract/sync/directories';
import { noteUses } from '#service/people/groups';
import { findGrantableRole, readRoles, type RoleHolders } from '#service/people/roles';
import { permissionsHeldBy, storeSource } from '#service/people/users';
import { reachOf } from '#service/platform/companies';
import {
  allRows,
  lookup,
  upsert,
  type Actor,
  type Authenticator,
  type ReadContext,
  type Subject,
  type WriteContext,
} from '#service/platform/core';
import type { Surroundings } from './connectors/index.ts';

interface Settings extends Choices {
  name: string;
  connection: Connection;
  isEnabled: boolean;
  /**
   * Those of whoever last saved it. Apart from removing its people, a sync can do no more than they
   * could. `all` takes in those that a later release adds.
   */
  permissions: Permission[] | 'all';
}

export interface StoredDirectory extends Settings {
  id: string;
  sealedSecret: string;
  nextRunAt: number | null;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    /** `settings` is JSON. */
    directories: {
      id: string;
      type: number;
      settings: string;
      sealedSecret: string;
      nextRunAt: number | null;
    };
    /** What its connector keeps from one sync to the next. */
    directoryMemos: { directoryId: string; sealedMemo: string };
  }
}

const storedDirectories = lookup(
  (db) => db.selectFrom('directories').select(['id', 'settings', 'sealedSecret', 'nextRunAt']),
  allRows,
);

export async function readDirectories(context: ReadContext): Promise<StoredDirectory[]> {
  return (await storedDirectories(context))
    .map(({ settings, ...row }) => ({ ...(JSON.parse(settings) as Settings), ...row }))
    .sort((first, second) => first.name.localeCompare(second.name));
}

export const subjectOfDirectory = ({ id, name }: StoredDirectory): Subject => ({ id, name });

export async function findDirectory(
  context: ReadContext,
  directoryId: string,
  type?: Connection['type'],
): Promise<StoredDirectory> {
  const directory = (await readDirectories(context)).find(({ id }) => id === directoryId);
  if (!directory || directory.connection.type !== (type ?? directory.connection.type))
    throw refusal('directoryNotFound');
  context.concerns(subjectOfDirectory(directory));
  return directory;
}

/** Whoever can point a directory elsewhere can sign in as any of its people, and give any of its roles. */
export async function refuseIfAboveCaller(
  context: ReadContext,
  directory: StoredDirectory,
): Promise<void> {
  for (const { roleId } of directory.scopes) if (roleId) await findGrantableRole(context, roleId);
  const roles = await readRoles(context);
  const holders = await context.db
    .selectFrom('users')
    .select(['roleId', 'duties'])
    .distinct()
    .where('sourceId', '=', directory.id)
    .execute();
  if (
    !holders.every((holder) =>
      holdsAll(context.actor.permissions, permissionsHeldBy(roles, holder)),
    )
  )
    throw refusal('directoryAboveYours');
}

export async function storeDirectory(
  context: WriteContext,
  { id, sealedSecret, nextRunAt, ...settings }: StoredDirectory,
): Promise<void> {
  const row = {
    id,
    type: settings.connection.type,
    sealedSecret,
    nextRunAt,
    settings: JSON.stringify(settings),
  };
  await upsert(context.db, 'directories', ['id'], row);
  const ownedFields = ownedField.options.filter((field) => settings.mapping[field]);
  await storeSource(context, {
    sourceId: id,
    name: settings.name,
    ownedFields,
    keepsPasswords: true,
  });
  await noteGroupsInUse(context);
}

/** So that a group which a directory fills is not deleted, only to come back without its rules. */
export async function noteGroupsInUse(context: WriteContext): Promise<void> {
  const all = await readDirectories(context);
  const mirrors = await context.db.selectFrom('directoryGroups').selectAll().execute();
  const uses = mirrors.flatMap(({ directoryId, externalId, groupId }) => {
    const directory = all.find(
      ({ id, scopes }) => id === directoryId && scopes.some((scope) => scope.id === externalId),
    );
    return directory ? { usedId: groupId, usedBy: `the directory ${directory.name}` } : [];
  });
  await noteUses(context, 'directories', uses);
}

export async function surroundingsOf(
  context: ReadContext,
  { id, sealedSecret, mapping }: StoredDirectory,
): Promise<Surroundings> {
  return {
    mapping,
    secret: context.keyring.open(sealedSecret, id),
    reach: await reachOf(context),
    clockAheadBy: context.now - context.settledNow,
  };
}

export function permissionsLentBy({ permissions }: Actor): Settings['permissions'] {
  const lent = customPermissions.filter((name) => permissions.includes(name));
  return lent.length === customPermissions.length ? 'all' : lent;
}

export const actorOf = ({ id, name, permissions }: StoredDirectory): Actor => ({
  kind: 'directory',
  id,
  name,
  permissions: permissions === 'all' ? customPermissions : [...permissions, 'directories.sync'],
});

/** So that a role is not deleted while a group gives it. */
export const directoriesByRole: RoleHolders = async (context) =>
  (await readDirectories(context))
    .flatMap(({ scopes }) => scopes)
    .flatMap(({ roleId }) => (roleId ? { roleId, count: 1 } : []));

/** The name of the directory that fills this group. */
export async function directoryFilling(
  context: ReadContext,
  groupId: string,
): Promise<string | undefined> {
  const mirror = await context.db
    .selectFrom('directoryGroups')
    .select('directoryId')
    .where('groupId', '=', groupId)
    .executeTakeFirst();
  return (await readDirectories(context)).find(({ id }) => id === mirror?.directoryId)?.name;
}

/** A directory acts in its own syncs, and has no token with which to call anything. */
export const directoryAuthenticator: Authenticator = {
  prefix: '\0',
  actorKind: 'directory',
  find: () => Promise.resolve(undefined),
  permissionsOf: async (context, id) =>
    (await readDirectories(context)).map(actorOf).find((one) => one.id === id)?.permissions ?? [],
};
