import type { Kysely } from 'kysely';

export type Engine = 'sqlite' | 'postgres';

export interface AuditRow {
  sequence: number;
  at: number;
  event: string;
  eventType: number;
  outcome: 'success' | 'failure';
  reason: string | null;
  actorKind: string;
  actorId: string | null;
  actorName: string;
  subjectId: string | null;
  subjectName: string | null;
  sourceIp: string | null;
  station: string | null;
  detail: string;
  changes: string;
  hash: string;
}

/**
 * Tables whose rows belong to a company. Each feature adds its own by declaration merging.
 * Times are milliseconds since 1970 and flags are 0 or 1, which both engines store alike.
 */
export interface CompanyTables {
  /** Only the database's own triggers write it. */
  tallies: { name: string; key: string; amount: number };
  auditRecords: AuditRow;
  auditHeads: { sequence: number; seal: string };
}

/** Tables that belong to no company. */
export interface InstallationTables {
  migrations: { name: string };
  dataKeys: { id: number; purpose: string; wrapped: string };
}

/** Sees and writes the rows of one company. */
export type CompanyDb = Kysely<CompanyTables>;

/** Sees every company's rows. Only for the few uses that must, such as finding whose token this is. */
export type InstallationDb = Kysely<
  InstallationTables & {
    [Name in keyof CompanyTables]: CompanyTables[Name] & { companyId: string };
  }
>;

/** Short words between the instances that share a database. Any of them may be lost. */
export type OpenChannel = (hear: (news: string) => void) => {
  tell(news: string): Promise<void>;
  close(): Promise<void>;
};

export interface Database {
  engine: Engine;
  installation: InstallationDb;
  openChannel?: OpenChannel | undefined;
}
