// SQLite answers on the thread that asks it. This keeps that thread free for sign-ins: reads that may
// be long go to other threads, no read waits for a write, and no wait for a lock is a sleep.
import Sqlite from 'better-sqlite3';
import type { CompiledQuery, DatabaseConnection, Driver, QueryResult } from 'kysely';
import { giveWay } from '../turns.ts';
import { InlineConnection, smallCache, whenFree } from './sqlite-connection.ts';
import { Plans } from './sqlite-plans.ts';
import { LogSync } from './sqlite-sync.ts';
import { Threads } from './sqlite-threads.ts';
import { Writer } from './sqlite-writer.ts';

const mayOnlyRead = /^\s*(select|with)\b/i;

/** What these make is seen by one connection alone. */
const makesPrivateTables = /^\s*(attach|create temp)/i;

/** What Kysely takes for a connection. It has the writer only while it writes. */
class Lease implements DatabaseConnection {
  passOn: (() => void) | undefined;
  readonly #driver: SharingDriver;

  constructor(driver: SharingDriver) {
    this.#driver = driver;
  }

  executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    return this.#driver.execute(this, sql, parameters);
  }

  streamQuery(): never {
    throw new Error('Read a long list in pages.');
  }
}

export class SharingDriver implements Driver {
  readonly #main: InlineConnection;
  /** For lookups while the main one is in a transaction. */
  #spare: InlineConnection | undefined;
  readonly #plans = new Plans();
  readonly #threads: Threads;
  readonly #writer: Writer;
  readonly #disk: LogSync;
  #hasPrivateTables = false;

  constructor(database: Sqlite.Database, readerSettings: string[]) {
    this.#main = new InlineConnection(database);
    this.#threads = new Threads({ file: database.name, settings: readerSettings });
    this.#writer = new Writer(this.#main, this.#threads);
    this.#disk = new LogSync(database.name);
  }

  init(): Promise<void> {
    return Promise.resolve();
  }

  acquireConnection(): Promise<Lease> {
    return Promise.resolve(new Lease(this));
  }

  /** Takes the write lock at once. A plain `begin` fails later if the command is writing too. */
  async beginTransaction(lease: Lease): Promise<void> {
    await this.execute(lease, 'begin immediate');
  }

  async commitTransaction(lease: Lease): Promise<void> {
    await this.execute(lease, 'commit');
  }

  /** On a full disk SQLite has rolled back by itself. */
  rollbackTransaction(lease: Lease): Promise<void> {
    this.#passOn(lease);
    return Promise.resolve();
  }

  /** Kysely answers its caller only after this. */
  async releaseConnection(lease: Lease): Promise<void> {
    if (this.#passOn(lease)) await this.#disk.reached();
  }

  /** Says whether the lease had the writer. */
  #passOn(lease: Lease): boolean {
    const { passOn } = lease;
    lease.passOn = undefined;
    try {
      if (passOn && this.#main.database.inTransaction) this.#main.run('rollback');
    } finally {
      passOn?.();
    }
    return passOn !== undefined;
  }

  async destroy(): Promise<void> {
    await this.#writer.settle();
    await this.#threads.close();
    this.#spare?.database.close();
    this.#main.database.close();
  }

  async execute<Row>(
    lease: Lease,
    text: string,
    parameters: readonly unknown[] = [],
  ): Promise<QueryResult<Row>> {
    await giveWay();
    const since = performance.now();
    if (!lease.passOn && !this.#hasPrivateTables && mayOnlyRead.test(text)) {
      const result = await whenFree(() => this.#read<Row>(text, parameters), since);
      if (result) return result;
    }
    lease.passOn ??= await this.#writer.take();
    this.#hasPrivateTables ||= makesPrivateTables.test(text);
    return whenFree(() => this.#main.run<Row>(text, parameters), since);
  }

  #spareConnection(): InlineConnection {
    if (!this.#spare) {
      this.#spare = new InlineConnection(new Sqlite(this.#main.database.name, { readonly: true }));
      this.#spare.database.pragma(smallCache);
    }
    return this.#spare;
  }

  /** Gives nothing for a statement that turns out to write. */
  #read<Row>(
    text: string,
    parameters: readonly unknown[],
  ): QueryResult<Row> | Promise<QueryResult<Row>> | undefined {
    const connection = this.#main.database.inTransaction ? this.#spareConnection() : this.#main;
    if (!connection.prepare(text).readonly) return undefined;

    const cost = this.#plans.costOf(connection, text, parameters);
    if (this.#plans.mayBeLong(connection, cost, parameters))
      return this.#threads
        .read<Row>({ text, parameters }, cost.hasBeenQuick)
        .then(({ rows, ms }) => {
          cost.note(ms);
          return { rows };
        });
    const startedAt = performance.now();
    const result = connection.run<Row>(text, parameters);
    cost.note(performance.now() - startedAt);
    return result;
  }
}
