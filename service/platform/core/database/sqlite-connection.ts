import Sqlite from 'better-sqlite3';
import { markAsAbortedTransactionErrorOrThrow, type QueryResult } from 'kysely';
import { setTimeout as pause } from 'node:timers/promises';

export const patienceMs = 10_000;

/** For a connection that only helps out. Every commit by another one empties its cache anyway. */
export const smallCache = 'cache_size = -3000';

const mostCachedStatements = 400;

/** What has been worked out for the statements that were used last. */
export class ByStatement<Value> {
  readonly #values = new Map<string, Value>();

  get(text: string, make: () => Value): Value {
    const value = this.#values.get(text) ?? make();
    // Put last again, so that the first is the one that has gone longest unused.
    this.#values.delete(text);
    this.#values.set(text, value);
    if (this.#values.size > mostCachedStatements)
      this.#values.delete(this.#values.keys().next().value ?? '');
    return value;
  }
}

/** SQLite's own way to wait for another process is to sleep, and the whole thread with it. */
export async function whenFree<Value>(attempt: () => Value, since: number): Promise<Value> {
  for (;;) {
    try {
      return attempt();
    } catch (error) {
      const isBusy = error instanceof Sqlite.SqliteError && /^SQLITE_BUSY(_REC|$)/.test(error.code);
      if (!isBusy || performance.now() - since > patienceMs) throw error;
    }
    await pause(1);
  }
}

/** A connection on the thread that answers requests. */
export class InlineConnection {
  readonly database: Sqlite.Database;
  /** Preparing a statement takes longer than running most of them. */
  readonly #statements = new ByStatement<Sqlite.Statement>();

  constructor(database: Sqlite.Database) {
    this.database = database;
    database.pragma('busy_timeout = 0');
  }

  prepare(text: string): Sqlite.Statement {
    return this.#statements.get(text, () => this.database.prepare(text));
  }

  run<Row>(text: string, parameters: readonly unknown[] = []): QueryResult<Row> {
    const statement = this.prepare(text);
    const wasInTransaction = this.database.inTransaction;
    try {
      if (statement.reader) return { rows: statement.all(parameters) as Row[] };
      return { rows: [], numAffectedRows: BigInt(statement.run(parameters).changes) };
    } catch (error) {
      if (wasInTransaction && !this.database.inTransaction)
        markAsAbortedTransactionErrorOrThrow(error);
      throw error;
    }
  }
}
