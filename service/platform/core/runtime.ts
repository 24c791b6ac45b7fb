import { EventEmitter } from 'node:events';
import { isRefusal, Refusal, type AuditEvent } from '#contract/platform/core';
import { hasLog } from './audit-chain.ts';
import type { Clock, ClockWatch } from './clock-watch.ts';
import { refuseIfShutOut } from './company-gate.ts';
import type {
  AuditEntry,
  Caller,
  PublicAddress,
  ReadContext,
  Subject,
  WriteContext,
} from './context.ts';
import { scopedTo } from './database/company-scope.ts';
import type { Database, Engine, InstallationDb, OpenChannel } from './database/tables.ts';
import { watchingWrites } from './database/written-table.ts';
import type { Keyring } from './keyring.ts';
import { KeptAnswers, Lookups } from './lookups.ts';
import type { LocalTargets } from './outside/reach.ts';
import { Transaction, type PersonLock, type Reader, type WriteRules } from './transaction.ts';
import { needsToRunAlone, WriterQueue } from './write-lock.ts';

/**
 * The part of a write that runs in its transaction. Throwing a refusal undoes the work. Returning
 * one commits the work and then refuses, which is how a wrong password still gets counted.
 */
export type Commit<Value> = (context: WriteContext) => Promise<Value | Refusal>;

/** The slow part of a write, such as a hash. It runs first, with no transaction open. */
export type Prepare<Value> = (context: ReadContext) => Promise<Commit<Value>>;

/** After each of this process's commits that may have left something for a job or a worker. */
export const anyCompany = Symbol('any company');

/** After each of this process's commits that has added to a log, with the ids of those companies. */
export const ownRecords = Symbol('own records');

/** The one way to the data, for requests and for the command alike. */
export class Runtime {
  readonly installation: InstallationDb;
  readonly engine: Engine;
  readonly openChannel: OpenChannel | undefined;
  readonly clock: Clock;
  readonly clockWatch: ClockWatch;
  /** Emits a company's id whenever its log has grown, and the two symbols above. */
  readonly commits = new EventEmitter().setMaxListeners(0);
  /** Set once the service is listening. */
  address: PublicAddress = { url: 'http://localhost', isReachable: false };
  allowsLocalTargets: LocalTargets = false;
  readonly #rules: WriteRules;
  readonly #kept = new KeptAnswers();
  readonly #writers = new WriterQueue();
  readonly #keyring: Keyring;

  constructor(database: Database, keyring: Keyring, clockWatch: ClockWatch, rules: WriteRules) {
    this.#rules = rules;
    this.installation = database.installation;
    this.engine = database.engine;
    this.openChannel = database.openChannel;
    this.#keyring = keyring;
    this.clockWatch = clockWatch;
    this.clock = () => clockWatch.reading.now;
  }

  /** For the facts of a request, whose readers then share what they look up. */
  lookupsForRequest(): Lookups {
    return new Lookups(this.#kept, 'request');
  }

  read(caller: Caller, lookups = caller.request?.lookups ?? new Lookups(this.#kept)): ReadContext {
    const wrote = (table: string): void =>
      lookups.forget(this.#rules.personalTables.has(table) ? table : undefined);
    return this.#read(caller, { handle: this.installation, lookups, wrote });
  }

  readonly #read: Reader = (caller, { handle, lookups, wrote }) => {
    const { now, settledNow } = this.clockWatch.reading;
    const installation = handle.withPlugin(watchingWrites(wrote));
    return {
      ...caller,
      db: scopedTo(installation, caller.companyId),
      installation,
      lookups,
      wrote,
      address: this.address,
      allowsLocalTargets: this.allowsLocalTargets === true,
      listedTargets:
        typeof this.allowsLocalTargets === 'object' ? this.allowsLocalTargets : undefined,
      engine: this.engine,
      keyring: this.#keyring,
      now,
      settledNow,
      concerns: () => undefined,
      attempts: () => undefined,
      locksOnly: () => undefined,
      lockCompany: () => undefined,
    };
  };

  write<Value>(
    caller: Caller,
    event: AuditEvent,
    commit: Commit<Value>,
    lock?: PersonLock,
  ): Promise<Value> {
    return this.prepareAndWrite(caller, event, ({ locksOnly }) => {
      if (lock) locksOnly(lock);
      return Promise.resolve(commit);
    });
  }

  async prepareAndWrite<Value>(
    caller: Caller,
    event: AuditEvent,
    prepare: Prepare<Value>,
  ): Promise<Value> {
    let subject: Subject | undefined;
    let attempted = event;
    let lock: PersonLock | undefined;
    const notes: Pick<ReadContext, 'concerns' | 'attempts'> = {
      concerns: (named) => void (subject ??= named),
      attempts: (named) => void (attempted = named),
    };

    let outcome: Value | Refusal;
    try {
      const locksOnly = (narrower: PersonLock): void => void (lock = narrower);
      const commit = await prepare({ ...this.read(caller), ...notes, locksOnly });
      const noting: Commit<Value> = (context) => commit({ ...context, ...notes });
      outcome = await this.transact(caller, event, noting, lock);
    } catch (error) {
      if (isRefusal(error) && error.failure.error !== 'invalidInput') {
        await this.record(caller, {
          event: attempted,
          subject,
          failure: error.failure.error,
          detail: error.failure.details,
        });
      }
      throw error;
    }
    if (outcome instanceof Refusal) throw outcome;
    return outcome;
  }

  /** Writes one audit record by itself, for an attempt that changed nothing. */
  async record(caller: Caller, entry: AuditEntry & { event: AuditEvent }): Promise<void> {
    // A first set-up that is refused leaves no company whose log could hold the record.
    if (!(await hasLog(this.read(caller)))) return;
    const commit: Commit<void> = ({ audit }) => Promise.resolve(audit(entry));
    await this.transact(caller, entry.event, commit, entry.failure ? { people: [] } : undefined);
  }

  /**
   * A write runs alone in its company, so what it has read stays true until it commits. With a `lock`
   * that holds only for those people and for the company's settings, and `commit` may be run twice.
   * Unlike `write`, this logs no refusal.
   */
  async transact<Value>(
    caller: Caller,
    event: AuditEvent | undefined,
    commit: Commit<Value>,
    lock?: PersonLock,
  ): Promise<Value | Refusal> {
    const { engine } = this;
    const lookups = new Lookups(this.#kept, 'transaction');
    const transaction = new Transaction(this.#rules, this.#read, lookups, event);
    const gated: Commit<Value> = async (context) => {
      // The command, scheduled tasks and whoever runs the installation still reach it.
      if (caller.request && !caller.actor.permissions.includes('installation.manage'))
        await refuseIfShutOut(context);
      return commit(context);
    };
    const run = () =>
      this.installation
        .transaction()
        .execute((installation) => transaction.run({ engine, installation }, caller, lock, gated));

    let outcome: Value | Refusal;
    try {
      outcome = await (engine === 'sqlite'
        ? run()
        : this.#writers.run(caller.companyId, lock?.people, run));
    } catch (error) {
      if (!lock || !needsToRunAlone(error)) throw error;
      return this.transact(caller, event, commit);
    } finally {
      caller.request?.lookups?.forget();
    }
    for (const companyId of transaction.logged) this.commits.emit(companyId);
    if (transaction.logged.size > 0) this.commits.emit(ownRecords, transaction.logged);
    if (transaction.leavesWork) this.commits.emit(anyCompany);
    return outcome;
  }
}
