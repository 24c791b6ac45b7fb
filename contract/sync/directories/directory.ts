import { roleId } from '#contract/people/roles';
import { ownedField } from '#contract/people/users';
import { line, message, z } from '#contract/platform/core';
import { connectionInput } from './connection.ts';

export const syncStatus = {
  inQueue: 0,
  inProgress: 1,
  synced: 2,
  partiallySynced: 3,
  accessTokenError: 4,
  reauthorize: 5,
  errorOccurred: 6,
} as const;

/** A run that would deactivate this many of the directory's active people waits for a review. */
export const isMassRemoval = (leavers: number, active: number): boolean =>
  leavers >= 10 && leavers > active * 0.2;

export const mostPeopleInDirectory = 200_000;

export const syncIntervals = [0, 15, 60, 240, 1440] as const;

/** A group or an organisational unit, by an id that outlasts a change of its name. */
export const scopeSchema = z.strictObject({
  id: line(200).min(1),
  kind: z.enum(['group', 'unit']),
  name: line(500).min(1),
});

export type Scope = z.infer<typeof scopeSchema>;

const attribute = line(100).regex(/^([a-z][\w.-]*)?$/i, message('fields', 'attributeName'));

export const choicesInput = z.strictObject({
  /** Otherwise only those in a chosen group or unit. */
  takesEveryone: z.boolean(),
  /** Someone in several groups that have a role gets the first one's. */
  scopes: z.array(scopeSchema.extend({ roleId: roleId.nullable().default(null) })).max(200),
  mapping: z.record(ownedField, attribute),
  /** Links an end user who is here already to the person of the same user name. */
  adoptsAccounts: z.boolean(),
  /** Zero for no schedule. */
  everyMinutes: z.literal(syncIntervals),
});

export type Choices = z.output<typeof choicesInput>;

export const syncOutcomes = ['added', 'updated', 'deactivated', 'reactivated', 'problem'] as const;

/** Someone who is kept out is listed by every run, and is neither a change nor a problem. */
export const lineOutcomes = [...syncOutcomes, 'keptOut'] as const;

export type SyncOutcome = (typeof lineOutcomes)[number];

const syncLine = z.object({ outcome: z.enum(lineOutcomes), name: z.string(), note: z.string() });

export type SyncLine = z.infer<typeof syncLine>;

export const runSchema = z.object({
  runId: z.string(),
  kind: z.enum(['sync', 'preview', 'person']),
  status: z.int(),
  startedBy: z.string(),
  startedAt: z.string(),
  endedAt: z.string().nullable(),
  /** How many people the directory gave. */
  read: z.int(),
  counts: z.record(z.enum(syncOutcomes), z.int()),
  /** How many are enabled in the directory and stay inactive, because it did not remove them. */
  keptOut: z.int(),
  /** Nothing was changed, and the counts are what would have been. */
  isHeld: z.boolean(),
  problem: z.string().nullable(),
});

export type Run = z.infer<typeof runSchema>;

/** With the first lines of each outcome. */
export const runDetailsSchema = runSchema.extend({ lines: z.array(syncLine) });

export type RunDetails = z.infer<typeof runDetailsSchema>;

export const directorySchema = z.object({
  directoryId: z.string(),
  name: z.string(),
  connection: connectionInput,
  ...choicesInput.shape,
  isEnabled: z.boolean(),
  activePeople: z.int(),
  /** Null until the first sync, which is always started by hand. */
  nextRunAt: z.string().nullable(),
  lastSync: runSchema.nullable(),
  running: runSchema.extend({ done: z.int(), total: z.int().nullable() }).nullable(),
});

export type Directory = z.infer<typeof directorySchema>;

export const workstationSchema = z.object({
  workstationId: z.string(),
  name: z.string(),
  dnsName: z.string().nullable(),
  system: z.string().nullable(),
  isActive: z.boolean(),
});

export type Workstation = z.infer<typeof workstationSchema>;

export const accountAction = z.enum(['unlock', 'enable', 'resetPassword']);

export type AccountAction = z.infer<typeof accountAction>;

export const accountPermissions = {
  unlock: 'users.lock',
  enable: 'users.deactivate',
  resetPassword: 'users.resetPassword',
} as const;
