import {
  freshFactorMinutes,
  permissions,
  refusal,
  type AuditEvent,
  type Permission,
} from '#contract/platform/core';
import type { ClockReading } from './clock-watch.ts';
import type { CompanyDb, Engine, InstallationDb } from './database/tables.ts';
import type { Keyring } from './keyring.ts';
import type { Lookups } from './lookups.ts';
import { minutes } from './time.ts';
import type { PersonLock } from './transaction.ts';

export interface Actor {
  /** `hostStaff` is a person of another company, who manages this one and has no account in it. */
  kind: 'person' | 'hostStaff' | 'apiKey' | 'directory' | 'command' | 'service' | 'anonymous';
  id: string | null;
  name: string;
  permissions: readonly Permission[];
  sessionId?: string;
  /** For `hostStaff`, the company that they signed in to. */
  homeCompanyId?: string;
  /** When the person last proved, within this session, that it is they at the keyboard. */
  confirmedAt?: number | null;
  /** When they last gave the strongest proof that they have. An API key never has one. */
  provenAt?: number | null;
}

export const anonymous: Actor = {
  kind: 'anonymous',
  id: null,
  name: 'Not signed in',
  permissions: [],
};

/** For what happens by itself, such as the end of an idle session. */
export const serviceActor: Actor = { kind: 'service', id: null, name: 'Lanyard', permissions };

/** Whoever can run the command can read the data key too, so nothing is kept from them. */
export function commandActor(name: string): Actor {
  return { kind: 'command', id: null, name, permissions };
}

export interface RequestFacts {
  sourceIp: string;
  path: string;
  rawBody: string;
  header(name: string): string | undefined;
  fromLauncher: boolean;
  fromHostedPage: boolean;
  /** The company whose custom host name the request came to. It serves no other. */
  hostCompanyId?: string | undefined;
  /** Absent where the facts outlast one request, as those of an LDAP connection do. */
  lookups?: Lookups;
}

export interface Caller {
  companyId: string;
  actor: Actor;
  /** Absent for the command. */
  request?: RequestFacts;
  /** The console that the call comes from, as the audit log names it. */
  station?: string | undefined;
}

export type DetailValue = string | number | boolean | null;

export interface Subject {
  id: string;
  name: string;
}

export interface AuditEntry {
  /** By default, the one that the operation declares. */
  event?: AuditEvent;
  actor?: Actor;
  subject?: Subject | undefined;
  /** Why the attempt failed. Leave it out for a success. */
  failure?: string;
  detail?: Record<string, DetailValue | undefined>;
  changes?: Record<string, { before: DetailValue; after: DetailValue }>;
}

/** Where browsers and phones find the hosted pages. */
export interface PublicAddress {
  /** An origin, with no slash at its end. */
  url: string;
  /** False when only this computer can open it. */
  isReachable: boolean;
}

export interface ReadContext extends Caller {
  address: PublicAddress;
  allowsLocalTargets: boolean;
  /** The ranges that the operator lets hosted customers name, though they are not public. */
  listedTargets?: readonly string[] | undefined;
  db: CompanyDb;
  /** Every company's rows, in the same transaction. Only for what spans companies, such as plans. */
  installation: InstallationDb;
  engine: Engine;
  lookups: Lookups;
  /** For a statement that goes past the query builder: the stored name of the table that it changes. */
  wrote: (table: string) => void;
  keyring: Keyring;
  now: number;
  /** Earlier than `now` while a jump of the clock is in doubt. For what cannot be undone. */
  settledNow: number;
  /** Names whom this call is about, so that a refusal is logged against them. */
  concerns: (subject: Subject) => void;
  /** Names what a refusal is logged as, where the input makes it other than the declared event. */
  attempts: (event: AuditEvent) => void;
  /** Says, while a write is prepared, that it concerns only these people. */
  locksOnly: (lock: PersonLock) => void;
  /** Call it before a check that reads other people's rows. A write with a narrower lock starts again. */
  lockCompany: () => void;
}

export interface WriteContext extends ReadContext {
  audit: (entry: AuditEntry) => void;
  /** Keeps other writes away from one more person, by their id, or from anything else that has a unique name. */
  lockAlso: (name: string) => Promise<void>;
  /**
   * Runs a part of the write that can be undone alone, with its audit records: when it throws, and
   * always for a rehearsal.
   */
  tentatively: <Value>(
    work: () => Promise<Value>,
    options?: { isRehearsal: boolean },
  ) => Promise<Value>;
  /**
   * Does a part of the write in another company, under its write lock and in its log. Only a host reaches into
   * its customer, and never the reverse, so no two writes can each wait for the other.
   */
  within: <Value>(
    caller: Caller,
    work: (context: WriteContext) => Promise<Value>,
  ) => Promise<Value>;
}

/** Its contexts' `now` is the settled time. What it has read may have changed by its next step. */
export interface TaskRun {
  clock: ClockReading;
  read: () => ReadContext;
  step: (work: (context: WriteContext) => Promise<unknown>) => Promise<void>;
}

export type TaskSteps = (run: TaskRun) => Promise<void>;

/**
 * Work that the service does each hour by itself, for each company. Its `context.now` is the settled
 * time. It holds the write lock, so it returns whatever may be long, to be done `inSteps`.
 */
export type ScheduledTask = (
  context: WriteContext,
  clock: ClockReading,
) => Promise<void> | Promise<TaskSteps | undefined>;

/** Runs in the transaction of each successful audit record of an event, whoever made it. */
export type Reaction = (
  context: WriteContext,
  entry: AuditEntry & { event: AuditEvent },
  /** All the records of this event in the write, this one among them. */
  alike?: AuditEntry[],
) => Promise<void>;

/** A reaction that runs once for all the records of its event in a write, which may be thousands. */
export const forAllSubjects =
  (react: (context: WriteContext, subjects: Subject[]) => Promise<unknown>): Reaction =>
  async (context, entry, alike = [entry]) => {
    if (entry === alike[0])
      await react(
        context,
        alike.flatMap(({ subject }) => subject ?? []),
      );
  };

export type Reactions = Partial<Record<AuditEvent, Reaction[]>>;

/** Where several have an event, each one's reactions run, in this order. */
export function joinReactions(...parts: Reactions[]): Reactions {
  const joined: Reactions = {};
  for (const [event, reactions] of parts.flatMap((part) => Object.entries(part)))
    (joined[event as AuditEvent] ??= []).push(...reactions);
  return joined;
}

/** For a permission that depends on the input. The pipeline checks the declared one. */
export function demand({ actor }: Caller, permission: Permission | undefined): void {
  if (permission && !actor.permissions.includes(permission)) throw refusal('forbidden');
}

export const isPerson = ({ kind }: Actor): boolean => kind === 'person' || kind === 'hostStaff';

/** Likewise, where it depends on the input whether a fresh second factor is needed. */
export function demandFreshFactor({ actor, now }: Pick<ReadContext, 'actor' | 'now'>): void {
  if ((actor.provenAt ?? 0) < now - minutes(freshFactorMinutes))
    throw refusal(isPerson(actor) ? 'freshFactorNeeded' : 'personNeeded');
}

/** For a change that a key or the command may make too, and that have no factor to give. */
export function demandFreshFactorInSession(context: Pick<ReadContext, 'actor' | 'now'>): void {
  if (context.actor.sessionId) demandFreshFactor(context);
}

/** The fields of `after` that differ from `before`, for an audit record. */
export function changesBetween(
  before: Record<string, DetailValue>,
  after: Record<string, DetailValue>,
): NonNullable<AuditEntry['changes']> {
  const changed = Object.entries(after).filter(([field, value]) => value !== before[field]);
  return Object.fromEntries(
    changed.map(([field, value]) => [field, { before: before[field] ?? null, after: value }]),
  );
}
