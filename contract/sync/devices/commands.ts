import { id, line, operations, paging, rowsOf, z } from '#contract/platform/core';
import { storedFile } from '#contract/platform/jobs';
import { oneDevice, stationFacts, toCommandDevices, toViewDevices } from './device.ts';

/** The names are those that a machine's policy lists. */
export const commandTypes = {
  Offline: 0,
  Lock: 1,
  Unlock: 2,
  Status: 3,
  Shutdown: 4,
  Restart: 5,
  Services: 6,
  CollectLogs: 7,
} as const;

export type CommandName = keyof typeof commandTypes;

export const commandNames = Object.keys(commandTypes) as CommandName[];

export const nameOfCommand = (type: number): CommandName | undefined =>
  commandNames.find((name) => commandTypes[name] === type);

/** These put a workstation out of use, and cut off its way to report. */
export const disruptiveCommands: readonly CommandName[] = ['Offline', 'Shutdown', 'Restart'];

/** How long each waits for its station. One that came late would hit whoever is there by then. */
export const commandMinutes: Record<CommandName, number> = {
  Offline: 5,
  Lock: 15,
  Unlock: 5,
  Status: 60,
  Shutdown: 5,
  Restart: 5,
  Services: 60,
  CollectLogs: 60,
};

export const checkInSeconds = 5;

/** In characters. */
export const largestCommandOutput = 1_000_000;

const reportedState = z.enum(['done', 'failed', 'refused']);

const commandSchema = z.object({
  commandId: z.string(),
  deviceId: z.string(),
  deviceName: z.string(),
  commandType: z.int(),
  /** `expired` was never fetched. `unanswered` was, and no report came. */
  state: z.enum([
    'queued',
    'delivered',
    ...reportedState.options,
    'expired',
    'unanswered',
    'cancelled',
  ]),
  sentBy: z.string(),
  sentAt: z.string(),
  expiresAt: z.string(),
  result: z.string().nullable(),
  /** Of what can be downloaded, in bytes. */
  outputSize: z.int().nullable(),
});

export type DeviceCommand = z.infer<typeof commandSchema>;

const oneCommand = z.strictObject({ commandId: id });

export const deviceCommands = operations('deviceCommands', {
  send: {
    route: 'POST /api/SendPushCommand',
    summary:
      'Queue a command: Offline 0, Lock 1, Unlock 2, Status 3, Shutdown 4, Restart 5, Services 6, CollectLogs 7',
    access: toCommandDevices,
    audit: 'commandQueued',
    input: oneDevice.extend({ commandType: z.literal(Object.values(commandTypes)) }),
    output: commandSchema,
  },
  list: {
    route: 'POST /api/GetDeviceCommands',
    summary: 'The commands of the last 30 days and what came of them, newest first',
    access: toViewDevices,
    input: z.strictObject({
      deviceId: id.optional(),
      onlyWithOutput: z.boolean().default(false),
      ...paging,
    }),
    output: rowsOf(commandSchema),
  },
  cancel: {
    route: 'POST /api/CancelPushCommand',
    summary: 'Withdraw a command that its station has not yet fetched',
    access: toCommandDevices,
    audit: 'commandCancelled',
    input: oneCommand,
  },
  download: {
    route: 'POST /api/GetWindowsLogs',
    summary: 'Make a file of the logs or the services that a command collected, on any system',
    access: toCommandDevices,
    audit: 'deviceLogsDownloaded',
    input: oneCommand,
    output: storedFile,
  },
});

const commandReport = oneCommand.extend({
  state: reportedState,
  result: line(500),
  output: z.string().max(largestCommandOutput).optional(),
  facts: stationFacts.optional(),
});

export type CommandReport = z.output<typeof commandReport>;

/** The signature is the credential, so these work while nobody is signed in. */
const bySignature = { access: { audience: 'anyone' }, bridge: 'mainOnly' } as const;

export const agent = operations('agent', {
  checkIn: {
    route: 'POST /api/syncworkstation',
    summary: 'A station checks in, with its signature, and learns whether it has commands',
    ...bySignature,
    isPolled: true,
    output: z.object({ hasCommands: z.boolean() }),
  },
  fetch: {
    route: 'POST /api/GetPushCommand',
    summary: 'Take the commands that wait for the station which signed this. Each is given once',
    ...bySignature,
    audit: 'commandDelivered',
    output: z.object({
      rows: z.array(commandSchema.pick({ commandId: true, commandType: true })),
    }),
  },
  report: {
    route: 'POST /api/ReportPushCommand',
    summary: 'Say what came of a command',
    ...bySignature,
    audit: 'commandReported',
    largestBody: 6 * 1024 * 1024,
    input: commandReport,
  },
  lockFromPhone: {
    route: 'POST /api/RemoteLock',
    summary: "Lock every console where the phone's person is signed in",
    ...bySignature,
    audit: 'remoteLockAsked',
    input: z.strictObject({ phoneId: id, time: z.int(), signature: z.base64().max(200) }),
    output: z.object({
      locking: z.array(z.string()),
      /** Those that cannot be told to lock now, where the session is ended instead. */
      signedOut: z.array(z.string()),
    }),
  },
});
