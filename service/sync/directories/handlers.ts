import { randomUUID } from 'node:crypto';
import { reservedPermissions } from '#contract/people/roles';
import { invalidFields, message, refusal, type ParsedInputOf } from '#contract/platform/core';
import {
  callsByType,
  directories,
  directoryTypes,
  kindOfDirectory,
  usualMappings,
  type Connection,
  type Directory,
} from '#contract/sync/directories';
import { findGrantableRole, readRoles, roleIn } from '#service/people/roles';
import { dropSource } from '#service/people/users';
import { reachOf } from '#service/platform/companies';
import {
  changesBetween,
  demand,
  demandFreshFactorInSession,
  handle,
  handleInSteps,
  type DetailValue,
  type Handler,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import { demandFeature } from '#service/platform/plans';
import { closeAlert } from '#service/sign-in/alerts';
import { withConnector } from './connectors/index.ts';
import {
  findDirectory,
  noteGroupsInUse,
  permissionsLentBy,
  readDirectories,
  refuseIfAboveCaller,
  storeDirectory,
  subjectOfDirectory,
  surroundingsOf,
  type StoredDirectory,
} from './directory.ts';
import { lastSyncOf, presentDirectory } from './present.ts';
import { makeScheduleWait, nextRunAfter, runningRun, stopRun, type SyncJob } from './sync/job.ts';

const mostDirectories = 20;

type Connecting = ParsedInputOf<typeof directories.test>;

/** All that decides who would be handed the secret. */
function recipientOf(connection: Connection): string {
  return connection.type === directoryTypes.ldap
    ? [
        connection.host,
        connection.port,
        connection.security,
        connection.authority,
        connection.bindName,
      ].join()
    : [connection.signInUrl, connection.apiUrl].join();
}

async function connecting(
  context: ReadContext,
  { directoryId, connection, secret }: Connecting,
): Promise<{ before: StoredDirectory | undefined; secret: string }> {
  const before = directoryId ? await findDirectory(context, directoryId) : undefined;
  if (before && kindOfDirectory(before.connection) !== kindOfDirectory(connection))
    throw refusal('directoryKindFixed');
  if (secret) return { before, secret };
  if (!before) throw invalidFields({ secret: message('fields', 'required') });
  if (recipientOf(before.connection) !== recipientOf(connection))
    throw invalidFields({ secret: message('fields', 'directorySecretAgain') });
  return { before, secret: context.keyring.open(before.sealedSecret, before.id) };
}

async function audited(
  context: ReadContext,
  directory: StoredDirectory,
): Promise<Record<string, DetailValue>> {
  const {
    name,
    connection,
    scopes,
    mapping,
    isEnabled,
    takesEveryone,
    adoptsAccounts,
    everyMinutes,
  } = directory;
  const roles = await readRoles(context);
  const authority = 'authority' in connection && connection.authority;
  return {
    ...(connection as Record<string, DetailValue>),
    ...{ name, isEnabled, takesEveryone, adoptsAccounts, everyMinutes },
    authority: authority ? context.keyring.digest('lookup', authority).slice(0, 8) : null,
    scopes: scopes
      .map((scope) =>
        scope.roleId ? `${scope.name} (${roleIn(roles, scope.roleId).name})` : scope.name,
      )
      .join('; '),
    mapping: Object.entries(mapping)
      .map((pair) => pair.join('='))
      .join(', '),
  };
}

/** An alert goes by the directory's name. If its cause remains, the next sync or sign-in raises it anew. */
async function closeAlertsAbout(context: WriteContext, { name }: StoredDirectory): Promise<void> {
  for (const kind of ['removalsHeld', 'directoryDown'] as const)
    await closeAlert(context, { kind, about: name });
}

async function change(
  context: WriteContext,
  before: StoredDirectory | undefined,
  wanted: StoredDirectory,
  detail = {},
): Promise<Directory> {
  if (before) await refuseIfAboveCaller(context, before);
  else await demandFeature(context, 'directories');
  // A run goes by the settings that it began with.
  if (before && (await runningRun(context, before.id))) throw refusal('syncRunning');
  const isRescheduled =
    wanted.isEnabled !== before?.isEnabled || wanted.everyMinutes !== before.everyMinutes;
  const hasSynced = (await lastSyncOf(context, wanted.id)) !== null;
  const nextRunAt =
    isRescheduled && hasSynced ? nextRunAfter(context.now, wanted) : wanted.nextRunAt;
  const after = { ...wanted, nextRunAt };
  await storeDirectory(context, after);
  if (before && before.name !== after.name) await closeAlertsAbout(context, before);
  const changes = changesBetween(
    before ? await audited(context, before) : {},
    await audited(context, after),
  );
  context.audit({ subject: subjectOfDirectory(after), changes, detail });
  return presentDirectory(context, after);
}

async function save(
  context: WriteContext,
  kind: SyncJob,
  input: ParsedInputOf<typeof directories.save>,
): Promise<Directory> {
  const { name, connection, directoryId } = input;
  if (directoryId) await makeScheduleWait(context, kind, directoryId);
  const { before, secret } = await connecting(context, input);
  // Whoever runs the directory has the passwords of the administrators who come from it.
  if (before) demandFreshFactorInSession(context);
  const others = (await readDirectories(context)).filter(({ id }) => id !== before?.id);
  if (others.some((other) => other.name.toLowerCase() === name.toLowerCase()))
    throw refusal('directoryNameTaken', { name }, 'name');
  if (others.length >= mostDirectories)
    throw refusal('tooManyDirectories', { limit: mostDirectories });

  const id = before?.id ?? randomUUID();
  const usual = {
    ...{ id, scopes: [], takesEveryone: true, adoptsAccounts: false, everyMinutes: 60 as const },
    ...{
      isEnabled: true,
      nextRunAt: null,
      mapping: usualMappings[kindOfDirectory(connection)],
    },
  };
  // What was kept may be another tenant's.
  await context.db.deleteFrom('directoryMemos').where('directoryId', '=', id).execute();
  const wanted = {
    ...usual,
    ...before,
    name,
    connection,
    sealedSecret: context.keyring.seal(secret, id),
    permissions: permissionsLentBy(context.actor),
  };
  return change(context, before, wanted, { newSecret: input.secret ? true : undefined });
}

async function list(
  context: ReadContext,
  type?: Connection['type'],
): Promise<{ rows: Directory[] }> {
  const all = (await readDirectories(context)).filter(
    ({ connection }) => connection.type === (type ?? connection.type),
  );
  return { rows: await Promise.all(all.map((directory) => presentDirectory(context, directory))) };
}

export function directoryHandlers(kind: SyncJob): Handler[] {
  return [
    handle(directories.list, (_, context) => list(context)),
    handle(directories.listLdap, (_, context) => list(context, directoryTypes.ldap)),
    handle(directories.get, async ({ directoryId }, context) =>
      presentDirectory(context, await findDirectory(context, directoryId)),
    ),

    handleInSteps(directories.test, async (input, context) => {
      const { connection } = input;
      const { before, secret } = await connecting(context, input);
      const mapping = before?.mapping ?? usualMappings[kindOfDirectory(connection)];
      const around = { secret, mapping, reach: await reachOf(context) };
      const hasPeople = await withConnector(connection, around, (connector) => connector.test());
      return ({ audit }) => {
        const host = 'host' in connection ? connection.host : new URL(connection.apiUrl).host;
        audit({ subject: before && subjectOfDirectory(before), detail: { host } });
        return Promise.resolve({ hasPeople });
      };
    }),

    handle(directories.save, (input, context) => save(context, kind, input)),
    handle(directories.saveLdap, (input, context) => {
      if (input.connection.type !== directoryTypes.ldap) throw refusal('directoryKindFixed');
      return save(context, kind, input);
    }),

    handle(directories.choose, async ({ directoryId, ...choices }, context) => {
      await makeScheduleWait(context, kind, directoryId);
      const before = await findDirectory(context, directoryId);
      const after = { ...before, ...choices, permissions: permissionsLentBy(context.actor) };
      if (!after.mapping.userName)
        throw invalidFields({ 'mapping.userName': message('fields', 'required') });
      if (!after.takesEveryone && after.scopes.length === 0)
        throw invalidFields({ scopes: message('fields', 'scopeNeeded') });
      if (after.adoptsAccounts || after.scopes.some(({ roleId }) => roleId))
        demandFreshFactorInSession(context);
      for (const { roleId } of after.scopes) {
        if (!roleId) continue;
        demand(context, 'administrators.manage');
        const role = await findGrantableRole(context, roleId);
        if (role.permissions.some((name) => reservedPermissions.includes(name)))
          throw refusal('roleNotMappable', { role: role.name });
      }
      return change(context, before, after);
    }),

    handle(directories.setEnabled, async ({ directoryId, isEnabled }, context) => {
      const before = await findDirectory(context, directoryId);
      await stopRun(context, kind, directoryId);
      return change(context, before, { ...before, isEnabled });
    }),

    handle(directories.remove, async ({ directoryId }, context) => {
      const directory = await findDirectory(context, directoryId);
      await refuseIfAboveCaller(context, directory);
      await stopRun(context, kind, directoryId);
      for (const table of [
        'directoryLinks',
        'directoryGroups',
        'directoryMemos',
        'directoryRuns',
        'workstations',
      ] as const)
        await context.db.deleteFrom(table).where('directoryId', '=', directoryId).execute();
      await context.db.deleteFrom('directories').where('id', '=', directoryId).execute();
      await dropSource(context, directoryId);
      await closeAlertsAbout(context, directory);
      await noteGroupsInUse(context);
      context.audit({ subject: subjectOfDirectory(directory) });
    }),

    ...Object.values(directoryTypes).map((type) =>
      handle(callsByType[type].browse, async ({ directoryId, search }, context) => {
        const directory = await findDirectory(context, directoryId, type);
        const around = await surroundingsOf(context, directory);
        return {
          rows: await withConnector(directory.connection, around, (connector) =>
            connector.browse(search),
          ),
        };
      }),
    ),
  ];
}
