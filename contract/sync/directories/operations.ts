import { callerVerification, oneUser } from '#contract/people/users';
import { id, line, nothing, operations, paging, rowsOf, z } from '#contract/platform/core';
import { connectionInput } from './connection.ts';
import {
  accountAction,
  choicesInput,
  directorySchema,
  runDetailsSchema,
  runSchema,
  scopeSchema,
  workstationSchema,
} from './directory.ts';

const toView = { audience: 'member', permission: 'directories.view' } as const;
const toSync = { audience: 'member', permission: 'directories.sync' } as const;
const toManage = { audience: 'member', permission: 'directories.manage' } as const;
const one = z.strictObject({ directoryId: id });

const connecting = z.strictObject({
  directoryId: id.optional(),
  connection: connectionInput,
  /** The bind password, the client secret, or the text of the key file. It is kept while the server stays the same. */
  secret: z.string().max(16_384).optional(),
});

const listing = {
  access: toView,
  input: nothing,
  output: z.object({ rows: z.array(directorySchema) }),
};

const saving = {
  access: toManage,
  audit: 'directorySaved',
  input: connecting.extend({ name: line(100).min(1) }),
  output: directorySchema,
} as const;

const browsing = {
  access: toManage,
  input: one.extend({ search: line(200).default('') }),
  output: z.object({ rows: z.array(scopeSchema) }),
};

const syncing = {
  access: toSync,
  audit: 'syncStarted',
  input: one.extend({
    dryRun: z.boolean().default(false),
    /** A held run that has been reviewed. Those whom it would have deactivated now may be. */
    releases: id.optional(),
  }),
  output: runSchema,
} as const;

export const directories = operations('directories', {
  list: {
    ...listing,
    route: 'GET /api/getDirectorySettings',
    summary: 'Every directory, with its last sync',
  },
  listLdap: {
    ...listing,
    route: 'GET /api/getLdapDirectorySettings',
    summary: 'Those that are LDAP or Active Directory',
  },
  get: {
    route: 'GET /api/GetDirectory/{directoryId}',
    summary: 'One of them, with the progress of a run',
    access: toView,
    isPolled: true,
    input: one,
    output: directorySchema,
  },
  test: {
    route: 'POST /api/TestConnection',
    summary: 'Sign in to a directory and read from it, saving nothing',
    access: toManage,
    audit: 'directoryTested',
    input: connecting,
    output: z.object({ hasPeople: z.boolean() }),
  },
  save: {
    ...saving,
    route: 'POST /api/saveDirectorySettings',
    summary: 'Connect a directory, or change its connection',
  },
  saveLdap: {
    ...saving,
    route: 'POST /api/SaveLdapDirectoryPortal',
    summary: 'The same, for LDAP alone',
  },
  choose: {
    route: 'POST /api/ConfigureDirectoryAccess',
    summary:
      'Choose whom it brings, their fields and roles, and the schedule. What is left out stays',
    access: toManage,
    audit: 'directorySaved',
    input: choicesInput.partial().extend(one.shape),
    output: directorySchema,
  },
  setEnabled: {
    route: 'POST /api/ChangeDirectoryStatus',
    summary: 'Pause its syncs, or resume them. Its people can sign in either way',
    access: toManage,
    audit: 'directorySaved',
    input: one.extend({ isEnabled: z.boolean() }),
    output: directorySchema,
  },
  remove: {
    route: 'POST /api/DeleteDirectory',
    summary: "Disconnect it. Its people and groups stay, as Lanyard's own",
    access: toManage,
    audit: 'directoryRemoved',
    input: one,
  },

  browseLdap: {
    ...browsing,
    route: 'POST /api/GetLdapOusGroupList',
    summary: "Search an LDAP directory's groups and units",
  },
  browseEntra: {
    ...browsing,
    route: 'POST /api/GetAzureGroups',
    summary: "Search an Entra tenant's groups",
  },
  browseGoogle: {
    ...browsing,
    route: 'POST /api/GetGoogleDirectoryGroup',
    summary: "Search a Google Workspace's groups and units",
  },
  syncLdap: {
    ...syncing,
    route: 'POST /api/SyncLdapDirectory',
    summary: 'Start a sync of an LDAP directory, or its preview',
  },
  syncEntra: {
    ...syncing,
    route: 'POST /api/ProcessAzureGroupsPortal',
    summary: 'The same for Entra',
  },
  syncGoogle: {
    ...syncing,
    route: 'POST /api/SyncGoogleDirectoryPortal',
    summary: 'The same for Google Workspace',
  },
  cancel: {
    route: 'POST /api/CancelDirectorySync',
    summary: 'Stop its run. What has been changed stays',
    access: toSync,
    audit: 'syncEnded',
    input: one,
  },
  syncPerson: {
    route: 'POST /api/SyncDirectoryPerson',
    summary:
      'Sync one person now: a newcomer by their user name there, or someone who is linked by their name here',
    access: toSync,
    audit: 'syncStarted',
    input: one.extend({ userName: line(254).min(1) }),
    output: runSchema,
  },
  runs: {
    route: 'POST /api/GetDirectorySyncLog',
    summary: 'Its runs, newest first',
    access: toView,
    input: one.extend(paging),
    output: rowsOf(runSchema),
  },
  run: {
    route: 'GET /api/GetDirectoryRun/{runId}',
    summary: 'One run, with whom it changed',
    access: toView,
    isPolled: true,
    input: z.strictObject({ runId: id }),
    output: runDetailsSchema,
  },
  workstations: {
    route: 'POST /api/GetDirectoryWorkstations',
    summary: 'The computers that it has given',
    access: toView,
    input: one.extend({ search: line(200).default(''), ...paging }),
    output: rowsOf(workstationSchema),
  },

  account: {
    route: 'GET /api/GetAdUserStatus/{uniqueUserId}',
    summary: "What a person's LDAP directory says of their account now. Null for anyone else",
    access: { audience: 'member', permission: 'users.view' },
    input: oneUser,
    output: z.object({
      account: z
        .object({ state: z.enum(['usable', 'locked', 'disabled', 'gone']), mayChange: z.boolean() })
        .nullable(),
    }),
  },
  changeAccount: {
    route: 'POST /api/aduserfunction',
    summary:
      'Unlock or enable that account, or give it a temporary password, in the directory itself',
    access: { audience: 'member', permission: 'users.edit' },
    audit: 'directoryAccountChanged',
    input: oneUser.extend({ action: accountAction, verification: callerVerification.optional() }),
    output: z.object({ temporaryPassword: z.string().nullable() }),
  },
});

/** The calls that each type of directory has a name of its own for. */
export const callsByType = {
  1: { browse: directories.browseEntra, sync: directories.syncEntra },
  3: { browse: directories.browseLdap, sync: directories.syncLdap },
  4: { browse: directories.browseGoogle, sync: directories.syncGoogle },
};
