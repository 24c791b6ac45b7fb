import { operations, time, z } from '#contract/platform/core';

/** The name in a shared desk's certificate, by which a console knows to offer pairing. */
export const sharedDeskName = 'Lanyard shared desk';

export const usualSharingPort = 8471;

/** A certificate's SHA-256, in groups that one person can read out to another. */
export function groupedFingerprint(hex: string): string {
  return hex
    .replaceAll(':', '')
    .toUpperCase()
    .replace(/(.{4})(?!$)/g, '$1 ');
}

export const fingerprint = z.string().regex(/^[0-9A-F]{4}( [0-9A-F]{4}){15}$/);

const version = z.string().regex(/^\d{1,6}\.\d{1,6}\.\d{1,6}([-+][\w.+-]{1,40})?$/);

/** By release alone: what follows the three numbers is not compared. */
export function isOlder(one: string, other: string): boolean {
  const release = (text: string): string => text.replace(/[-+].*/, '');
  return release(one).localeCompare(release(other), 'en', { numeric: true }) < 0;
}

const sharingSchema = z.object({
  isOn: z.boolean(),
  port: z.int(),
  /** What to type at another console. Empty while it is off. */
  addresses: z.array(z.string()),
  fingerprint: z.string().nullable(),
  /** Why it is on and not listening. */
  problem: z.string().nullable(),
});

export type Sharing = z.infer<typeof sharingSchema>;

const instanceSchema = z.object({
  name: z.string(),
  version: z.string(),
  startedAt: z.string(),
  seenAt: z.string(),
  isAnswering: z.boolean(),
  isThisOne: z.boolean(),
});

export type Instance = z.infer<typeof instanceSchema>;

const jobSchema = z.object({
  jobId: z.string(),
  kind: z.string(),
  companyName: z.string(),
  state: z.enum(['waiting', 'running', 'done', 'failed', 'cancelled']),
  done: z.int(),
  total: z.int().nullable(),
  startedAt: z.string(),
  /** The error's name. Its message could quote a customer's data. */
  error: z.string().nullable(),
});

export type ServerJob = z.infer<typeof jobSchema>;

export const clockPath = '/dashboard/clock';

export const failedTasksPath = '/dashboard/scheduledtasks';

const failedTaskSchema = z.object({
  task: z.string(),
  companyName: z.string(),
  hostName: z.string(),
  /** Its first failure since it last succeeded. */
  since: z.string(),
  failedAt: z.string(),
  cause: z.string(),
  /** A fault's own message. Null unless the caller runs the installation. */
  detail: z.string().nullable(),
});

export type FailedTask = z.infer<typeof failedTaskSchema>;

const detailsSchema = z.object({
  version: z.string(),
  publicUrl: z.string().nullable(),
  certificateEndsAt: z.string().nullable(),
  database: z.object({
    engine: z.enum(['sqlite', 'postgres']),
    version: z.string(),
    bytes: z.int(),
    /** Null on PostgreSQL, which does not tell. */
    freeBytes: z.int().nullable(),
  }),
  messagesWaiting: z.int(),
  /** In sentences. Empty when all is well. */
  concerns: z.array(z.string()),
  instances: z.array(instanceSchema),
  /** Those under way, and then the latest. */
  jobs: z.array(jobSchema),
  /** Null for a service that no console started. */
  sharing: sharingSchema.nullable(),
});

export type ServerDetails = z.infer<typeof detailsSchema>;

export const server = operations('server', {
  details: {
    route: 'GET /api/GetServerDetails',
    summary: "The service's health, version, instances and jobs",
    access: { audience: 'member', permission: 'installation.manage' },
    isPolled: true,
    output: detailsSchema,
  },
  failedTasks: {
    route: 'GET /api/GetFailedTasks',
    summary: 'The scheduled tasks that failed when they last ran',
    access: { audience: 'member', permission: 'settings.view' },
    isPolled: true,
    output: z.object({ rows: z.array(failedTaskSchema) }),
  },
  clock: {
    route: 'GET /api/GetClock',
    summary: "The service's time, and what it would be if its clock had not jumped",
    access: { audience: 'member', permission: 'installation.manage' },
    isPolled: true,
    output: z.object({ now: z.string(), expected: z.string(), needsConfirming: z.boolean() }),
  },
  confirmClock: {
    route: 'POST /api/ConfirmClock',
    summary: 'Say that the time which was shown is right, so that erasures and renewals go by it',
    access: { audience: 'member', permission: 'installation.manage' },
    audit: 'clockConfirmed',
    input: z.strictObject({ now: time }),
  },
  updateNotice: {
    route: 'GET /api/GetUpdateNotification/{consoleVersion?}',
    summary: "The service's version, and whether a console of the given one is behind it",
    access: { audience: 'member' },
    input: z.strictObject({ consoleVersion: version.optional() }),
    output: z.object({ serviceVersion: z.string(), isConsoleBehind: z.boolean() }),
  },
  share: {
    route: 'POST /api/SaveSharing',
    summary: "Open a desk's embedded service to other consoles, or close it again",
    access: { audience: 'person', permission: 'installation.manage' },
    audit: 'sharingSet',
    needsFreshFactor: true,
    input: z.strictObject({
      isOn: z.boolean(),
      port: z.int().min(1024).max(65_535).optional(),
      /** Every console must then pair again. */
      newCertificate: z.boolean().default(false),
    }),
  },
  isShared: {
    route: 'GET /api/GetSharingState',
    summary: 'Whether the console that started the service must keep it up for others',
    access: { audience: 'launcher' },
    bridge: 'mainOnly',
    output: z.object({ isOn: z.boolean() }),
  },
});
