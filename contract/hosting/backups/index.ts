import { clearable, line, operations, z } from '#contract/platform/core';
import { jobSchema } from '#contract/platform/jobs';

export const backupPassword = z.string().min(8).max(1024);

/** The sample hospital's, which its screens give away. The service knows nothing of it. */
export const demoBackupPassword = 'sample-otter-canoe';

/** Those that the service makes, by the time in UTC and a mark of the installation. */
export const backupFileName = z.string().regex(/^lanyard-\d{8}T\d{6}Z-\w{8}\.backup$/);

/** How long the copy that is taken before an upgrade or a restore is kept. */
export const safetyCopyDays = 30;

export const backupIntervals = [0, 6, 24, 168] as const;

const schedule = z.object({
  /** 0 for no schedule. */
  everyHours: z.literal(backupIntervals),
  keep: z.int().min(1).max(365),
  /** On the service's own computer. Null for the usual one. */
  folder: z.string().nullable(),
});

export const usualSchedule = { everyHours: 24, keep: 14, folder: null } as const;

export type BackupSchedule = z.infer<typeof schedule>;

const backupFile = z.object({ fileName: z.string(), madeAt: z.string(), bytes: z.int() });

export type BackupFile = z.infer<typeof backupFile>;

export const lastRestorePath = '/dashboard/lastrestore';

/** What a restore takes from the database that it replaces, in the order that it is listed. */
export const carriedKind = z.enum([
  'peopleOut',
  'roles',
  'memberships',
  'secrets',
  'badges',
  'factors',
  'codes',
  'templates',
  'signing',
  'delegations',
  'apiKeys',
  'stations',
  'devices',
  'applications',
  'connections',
  'rules',
  'peopleKept',
  'companies',
  'records',
]);

export type CarriedKind = z.infer<typeof carriedKind>;

export const mostNamesListed = 200;

const carried = z.object({ kind: carriedKind, count: z.int(), names: z.array(z.string()) });

export type Carried = z.infer<typeof carried>;

const access = { audience: 'member', permission: 'installation.manage' } as const;
const inPerson = { access: { ...access, audience: 'person' }, needsFreshFactor: true } as const;

export const backups = operations('backups', {
  overview: {
    route: 'GET /api/GetBackups',
    summary: 'The backup schedule, and the backups in its folder',
    access,
    output: z.object({
      schedule: schedule.extend({ isCopiedElsewhere: z.boolean() }),
      /** Null where they have a password of your own, and no recovery phrase. */
      phrase: z.enum(['new', 'kept']).nullable(),
      isStale: z.boolean(),
      /** They are on the service's own disk, and no copy has been saved lately. */
      staysOnDisk: z.boolean(),
      usualFolder: z.string(),
      lastFailure: z.string().nullable(),
      files: z.array(backupFile),
    }),
  },
  saveSchedule: {
    route: 'POST /api/SaveBackupSchedule',
    summary:
      'Set the schedule and the password of later backups. Leaving the password out keeps it',
    ...inPerson,
    audit: 'backupScheduleSaved',
    input: z.strictObject({
      ...schedule.shape,
      folder: clearable(line(500)).transform((folder) => folder ?? null),
      password: backupPassword.optional(),
      isCopiedElsewhere: z.boolean().optional(),
    }),
  },
  showPhrase: {
    route: 'POST /api/ShowRecoveryPhrase',
    summary: 'The generated phrase that opens the backups',
    ...inPerson,
    audit: 'recoveryPhraseShown',
    output: z.object({ recoveryPhrase: z.string() }),
  },
  confirmPhrase: {
    route: 'POST /api/ConfirmRecoveryPhrase',
    summary: 'Say that the phrase is kept away from this computer',
    access,
    audit: 'recoveryPhraseKept',
  },
  lastRestore: {
    route: 'GET /api/GetLastRestore',
    summary:
      "The company's latest restore, and what it carried over from the data that it replaced",
    access: { audience: 'member', permission: 'audit.view' },
    output: z.object({
      restore: z
        .object({
          restoredAt: z.string(),
          backupOf: z.string(),
          carriedOver: z.array(carried),
          /** What happened after the backup is not known, so EPCS signing and renewals wait. */
          needsReview: z.boolean(),
        })
        .nullable(),
    }),
  },
  confirmReview: {
    route: 'POST /api/ConfirmRestoreReview',
    summary:
      'Say that what happened after the backup has been repeated. Signing and renewals go on',
    access: { audience: 'person', permission: 'owners.manage' },
    needsFreshFactor: true,
    audit: 'restoreReviewed',
  },
  start: {
    route: 'POST /api/StartBackup',
    summary: 'Back up every company now, into that folder',
    access,
    audit: 'backupStarted',
    output: jobSchema,
  },
  download: {
    route: 'POST /api/GetBackupPart',
    summary: 'A part of a backup, in base64. `next` says where the following one starts',
    access,
    audit: 'backupDownloaded',
    bridge: 'mainOnly',
    input: z.strictObject({ fileName: backupFileName, start: z.int().min(0) }),
    output: z.object({ content: z.string(), next: z.int().nullable() }),
  },
  beginRestore: {
    route: 'POST /api/BeginRestore',
    summary: "Log that the console is about to replace its own service's data. It changes nothing",
    ...inPerson,
    audit: 'restoreBegun',
    bridge: 'mainOnly',
    input: z.strictObject({ fileName: line(300) }),
  },
});
