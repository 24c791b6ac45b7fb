import { sql } from 'kysely';
import { EventEmitter } from 'node:events';
import { isRefusal, Refusal, type AuditEvent } from '#contract/platform/core';
import { appendRecords, lockHead } from './audit-chain.ts';
import type { Clock, ClockWatch } from './clock-watch.ts';
import { refuseIfShutOut } from './company-gate.ts';
import type {
  AuditEntry,
  Caller,
  PublicAddress,
  Reactions,
  ReadContext,
  Subject,
  WriteContext,
} from './context.ts';
import { scopedTo } from './database/company-scope.ts';
import { storageRefusal } from './database/faults.ts';
import type { Database, Engine, InstallationDb, OpenChannel } from './database/tables.ts';
import type { Keyring } from './keyring.ts';
import type { LocalTargets } from './outside/reach.ts';

/**
 * The part of a write that runs in its transaction. Throwing a refusal undoes the work. Returning
 * one commits the work and then refuses, which is how a wrong password still gets counted.
 */
export type Commit<Value> = (context: WriteContext) => Promise<Value | Refusal>;

/** The slow part of a write, such as a hash. It runs first, with no transaction open. */
export type Prepare<Value> = (context: ReadContext) => Promise<Commit<Value>>;

export const anyCompany = Symbol('any company');

type Entries = (AuditEntry & { event: AuditEvent })[];

function writeContext(
  context: Omit<WriteContext, 'audit' | 'tentatively'>,
  entries: Entries,
  usualEvent: AuditEvent | undefined,
): WriteContext {
  return {
    ...context,
    audit({ event = usualEvent, ...entry }) {
      if (!event) throw new Error('Outside an operation, an audit record must name its event.');
      entries.push({ event, ...entry });
    },
    async tentatively(work, options) {
      const recorded = entries.length;
      const finish = async (isKept: boolean): Promise<void> => {
        if (!isKept) {
          entries.length = recorded;
          await sql`rollback to savepoint tentative`.execute(context.db);
        }
        await sql`release savepoint tentative`.execute(context.db);
      };
      await sql`savepoint tentative`.execute(context.db);
      const value = await work().catch(async (error: unknown) => {
        // Trouble with the storage has ended the whole transaction, savepoint and all.
        if (!storageRefusal(error)) await finish(false);
        throw error;
      });
      await finish(!options?.isRehearsal);
      return value;
    },
  };
}

/** The one way to the data, for requests and for the command alike. */
export class Runtime {
  readonly installation: InstallationDb;
  readonly engine: Engine;
  readonly openChannel: OpenChannel | undefined;
  readonly clock: Clock;
  readonly clockWatch: ClockWatch;
  /** Emits a company's id after each of its commits, and `anyCompany` with the ids after this process's own. */
  readonly commits = new EventEmitter().setMaxListeners(0);
  /** Set once the service is listening. */
  address: PublicAddress = { url: 'http://localhost', isReachable: false };
  allowsLocalTargets: LocalTargets = false;
  readonly #reactions: Reactions;
  readonly #keyring: Keyring;

  constructor(database: Database, keyring: Keyring, clockWatch: ClockWatch, reactions: Reactions) {
    this.#reactions = reactions;
    this.installation = database.installation;
    this.engine = database.engine;
    this.openChannel = database.openChannel;
    this.#keyring = keyring;
    this.clockWatch = clockWatch;
    this.clock = () => clockWatch.reading.now;
  }

  read(caller: Caller, handle = this.installation): ReadContext {
    const { now, settledNow } = this.clockWatch.reading;
    return {
      ...caller,
      db: scopedTo(handle, caller.companyId),
      installation: handle,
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
    };
  }

  write<Value>(caller: Caller, event: AuditEvent, commit: Commit<Value>): Promise<Value> {
    return this.prepareAndWrite(caller, event, () => Promise.resolve(commit));
  }

  async prepareAndWrite<Value>(
    caller: Caller,
    event: AuditEvent,
    prepare: Prepare<Value>,
  ): Promise<Value> {
    let subject: Subject | undefined;
    let attempted = event;
    const notes: Pick<ReadContext, 'concerns' | 'attempts'> = {
      concerns: (named) => void (subject ??= named),
      attempts: (named) => void (attempted = named),
    };

    let outcome: Value | Refusal;
    try {
      const commit = await prepare({ ...this.read(caller), ...notes });
      outcome = await this.transact(caller, event, (context) => commit({ ...context, ...notes }));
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
    if (
      !(await this.read(caller).db.selectFrom('auditHeads').select('sequence').executeTakeFirst())
    )
      return;
    await this.transact(caller, entry.event, ({ audit }) => Promise.resolve(audit(entry)));
  }

  /**
   * Every write ends by extending the company's audit chain, so it takes the chain's lock first.
   * A company's writes thus run one at a time on both engines, and what a handler has read stays true.
   * Unlike `write`, this logs no refusal.
   */
  async transact<Value>(
    caller: Caller,
    event: AuditEvent | undefined,
    commit: Commit<Value>,
  ): Promise<Value | Refusal> {
    const written = new Set<string>();
    const outcome = await this.installation.transaction().execute((installation) => {
      const underWriteLock = async <Result>(
        writer: Caller,
        work: (context: WriteContext) => Promise<Result>,
      ): Promise<Result> => {
        const head = await lockHead(this.read(writer, installation));
        written.add(writer.companyId);
        // Made after the wait for the lock, so that the log's times never run backwards.
        const context = { ...this.read(writer, installation), within: underWriteLock };
        const entries: Entries = [];
        const writing = writeContext(context, entries, event);
        const value = await work(writing);
        for (const entry of entries.filter(({ failure }) => !failure))
          for (const react of this.#reactions[entry.event] ?? []) await react(writing, entry);
        if (entries.length > 0) await appendRecords(context, head, entries);
        return value;
      };
      return underWriteLock(caller, async (context) => {
        // The command, scheduled tasks and whoever runs the installation still reach it.
        if (caller.request && !caller.actor.permissions.includes('installation.manage'))
          await refuseIfShutOut(context);
        return commit(context);
      });
    });
    for (const companyId of written) this.commits.emit(companyId);
    this.commits.emit(anyCompany, written);
    return outcome;
  }
}
