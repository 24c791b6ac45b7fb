import { clearable, line, nothing, operations, z } from '../core/index.ts';
import { jobSchema } from '../jobs/index.ts';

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

export type BackupSchedule = z.infer<typeof schedule>;

const backupFile = z.object({ fileName: z.string(), madeAt: z.string(), bytes: z.int() });

export type BackupFile = z.infer<typeof backupFile>;

const access = { audience: 'member', permission: 'installation.manage' } as const;
const inPerson = { access: { ...access, audience: 'person' }, needsFreshFactor: true } as const;

export const backups = operations('backups', {
  overview: {
    route: 'GET /api/GetBackups',
    summary: 'The backup schedule, and the backups in its folder',
    access,
    input: nothing,
    output: z.object({
      schedule: schedule.nullable(),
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
    }),
    output: z.object({}),
  },
  start: {
    route: 'POST /api/StartBackup',
    summary: 'Back up every company now, into that folder',
    access,
    audit: 'backupStarted',
    input: nothing,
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
    output: z.object({}),
  },
});
