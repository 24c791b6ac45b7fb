// What a feature gives the service. Types only, so that every feature may import it.
import type { SigningCheck } from './access/applications/index.ts';
import type { TableRules } from './hosting/backups/index.ts';
import type { RoleHolders } from './people/roles/index.ts';
import type { Sampler } from './people/sample/index.ts';
import type { UserExtensions } from './people/users/index.ts';
import type {
  Application,
  AttentionSource,
  CompanyTables,
  ScheduledTask,
  Worker,
  DatabaseLocation,
  JobKind,
  Migration,
  Runtime,
  SealedColumn,
  WriteContext,
} from './platform/core/index.ts';
import type { Exportable } from './platform/exports/index.ts';
import type { SignInRules } from './sign-in/decision/index.ts';
import type { FactorExtensions, Factors } from './sign-in/factors/index.ts';
import type { DashboardExtensions } from './support/dashboard/index.ts';

export interface Feature {
  /** What a restore does with each of its tables. A test finds any that is missing. */
  tables?: Partial<TableRules>;
  /** Its encrypted columns, for a rotation of the keys. A test finds any that is missing. */
  sealedColumns?: SealedColumn[];
  /**
   * Its tables that a sign-in, or another write that has locked only one person, may change. Each row
   * must belong to one person, or be safe to change from two writes at once.
   */
  personalTables?: (keyof CompanyTables)[];
  factors?: Partial<Factors>;
  /** Whatever of its own can hold a role, and so keeps that role from being deleted. */
  roleHolders?: RoleHolders[];
  /** Its part of `lanyard sample --everything`. */
  sample?: Sampler;
  /** Called once for each service that listens. */
  start?: (shared: Shared) => Parts;
}

/** A backup reads through a connection of its own, and so must know where the database is. */
export type LocatedRuntime = Runtime & { location: DatabaseLocation };

/** What is made of all the features together, or what a lower feature needs of a higher one. */
export interface Shared {
  runtime: LocatedRuntime;
  rules: SignInRules;
  users: UserExtensions;
  factorExtensions: FactorExtensions;
  roleHolders: RoleHolders[];
  migrations: Migration[];
  signingCheck: SigningCheck;
  recoveryPhraseOf: (context: WriteContext) => Promise<string>;
}

export interface Parts
  extends
    Partial<Pick<Application, 'handlers' | 'authenticators' | 'knownCallers' | 'protocols'>>,
    Partial<Pick<DashboardExtensions, 'mobileDevices' | 'endpoints'>> {
  exports?: Exportable[];
  jobKinds?: JobKind[];
  /** Jobs that the service may also start by itself. */
  serviceJobKinds?: JobKind[];
  /** By the name that a failure is stored under, which has its words under `tasks.names`. */
  scheduledTasks?: Record<string, ScheduledTask | ScheduledTask[]>;
  workers?: Record<string, Worker>;
  attention?: AttentionSource[];
}
