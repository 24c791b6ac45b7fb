// One attempt at a write: its locks, its work, the reactions to it, and its place in the audit log.
import { sql } from 'kysely';
import type { AuditEvent } from '#contract/platform/core';
import { appendRecords, lockHead } from './audit-chain.ts';
import type { AuditEntry, Caller, Reactions, ReadContext, WriteContext } from './context.ts';
import { storageRefusal } from './database/faults.ts';
import { defer } from './database/statements.ts';
import type { Database, InstallationDb } from './database/tables.ts';
import { aboutPerson, revisionOf, type Lookups, type Question } from './lookups.ts';
import { CompanyLockNeeded, takeLock } from './write-lock.ts';

/** What the features have every write do. */
export interface WriteRules {
  reactions: Reactions;
  /** The stored names of the tables that a write may change while it has locked only people. */
  personalTables: ReadonlySet<string>;
}

/** Narrows a write's lock from the whole company to some people, or to nobody. */
export interface PersonLock {
  people: string[];
  /** What the write will look up, besides what is known of the first of them. */
  expected?: Question[];
}

/** A reader for the transaction. `wrote` hears of each table that it changes. */
export type Reader = (
  caller: Caller,
  parts: { handle: InstallationDb; lookups: Lookups; wrote: (table: string) => void },
) => ReadContext;

type Entries = (AuditEntry & { event: AuditEvent })[];

function tentative({ db, lookups }: ReadContext, entries: Entries): WriteContext['tentatively'] {
  return async (work, options) => {
    const recorded = entries.length;
    const finish = async (isKept: boolean): Promise<void> => {
      if (!isKept) {
        entries.length = recorded;
        await sql`rollback to savepoint tentative`.execute(db);
        lookups.forget();
      }
      await defer(db, sql`release savepoint tentative`.compile(db));
    };
    await defer(db, sql`savepoint tentative`.compile(db));
    const value = await work().catch(async (error: unknown) => {
      // Trouble with the storage has ended the whole transaction, savepoint and all.
      if (!storageRefusal(error)) await finish(false);
      throw error;
    });
    await finish(!options?.isRehearsal);
    return value;
  };
}

export class Transaction {
  /** The companies whose logs it has added to. */
  readonly logged = new Set<string>();
  /** It may have left something for a job or a worker to do. */
  leavesWork = false;
  readonly #rules: WriteRules;
  readonly #read: Reader;
  readonly #lookups: Lookups;
  readonly #usualEvent: AuditEvent | undefined;
  #isRefusedToShare = false;

  constructor(rules: WriteRules, read: Reader, lookups: Lookups, usualEvent?: AuditEvent) {
    [this.#rules, this.#read, this.#lookups, this.#usualEvent] = [rules, read, lookups, usualEvent];
  }

  async run<Value>(
    database: Database,
    caller: Caller,
    lock: PersonLock | undefined,
    work: (context: WriteContext) => Promise<Value>,
  ): Promise<Value> {
    const [lookups, { reactions, personalTables }] = [this.#lookups, this.#rules];
    const isSharing = lock !== undefined && database.engine === 'postgres';
    const lockCompany = (): void => {
      if (!isSharing) return;
      this.#isRefusedToShare = true;
      throw new CompanyLockNeeded();
    };
    const wrote = (table: string): void => {
      const isPersonal = personalTables.has(table);
      if (!isPersonal) lockCompany();
      // Any other change may cascade, or revise the company.
      lookups.forget(isPersonal && lock ? table : undefined);
      this.leavesWork ||= !isPersonal || table === 'messages';
    };
    const read = () => this.#read(caller, { handle: database.installation, lookups, wrote });

    this.leavesWork ||= !lock;
    await takeLock(database, caller.companyId, lock?.people);
    const [person, other] = lock?.people ?? [];
    lookups.expect(...(person && !other ? aboutPerson(person) : []), ...(lock?.expected ?? []));
    await revisionOf(read());

    const entries: Entries = [];
    // Made after the wait for the lock, so that it has the time at which the work is done.
    const reading = read();
    const context: WriteContext = {
      ...reading,
      lockCompany,
      async lockAlso(name) {
        if (!isSharing) return;
        await takeLock(database, name);
        lookups.forget();
      },
      audit: ({ event = this.#usualEvent, ...entry }) => {
        if (!event) throw new Error('Outside an operation, an audit record must name its event.');
        entries.push({ event, ...entry });
      },
      tentatively: tentative(reading, entries),
      within: (guest, part) => {
        lockCompany();
        return this.run(database, guest, undefined, part);
      },
    };

    const value = await work(context);
    const succeeded = entries.filter(({ failure }) => !failure);
    const byEvent = Map.groupBy(succeeded, ({ event }) => event);
    for (const entry of succeeded)
      for (const react of reactions[entry.event] ?? [])
        await react(context, entry, byEvent.get(entry.event));
    // Also when the work has caught the error.
    if (this.#isRefusedToShare) throw new CompanyLockNeeded();
    if (entries.length > 0) {
      // Last, since from here until the commit nobody else can add to this log.
      const head = await lockHead(reading);
      // Others have been logging meanwhile, and the log's times must not run backwards.
      await appendRecords(isSharing ? read() : reading, head, entries);
      this.logged.add(caller.companyId);
    }
    return value;
  }
}
