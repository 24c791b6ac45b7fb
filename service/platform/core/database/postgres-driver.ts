// A round trip costs more than most statements do, so this driver makes as few of them as it can.
import { CompiledQuery, type DatabaseConnection, type Driver, type QueryResult } from 'kysely';
import type pg from 'pg';
import { asOneWrite, isDeferred, type Statement } from './statements.ts';

const prepared = { most: 400, longest: 8000, afterUses: 3, mostWatched: 5000 };

/** Names the statements that keep coming back, so that each connection parses and plans them once. */
class StatementNames {
  readonly #names = new Map<string, string>();
  readonly #uses = new Map<string, number>();

  of(text: string): string | undefined {
    const known = this.#names.get(text);
    if (known !== undefined || this.#names.size >= prepared.most) return known;
    // The best plan for a search or a list of ids depends on the values.
    if (text.length > prepared.longest || / like | any\(/.test(text)) return undefined;
    if (this.#uses.size >= prepared.mostWatched) this.#uses.clear();
    const uses = (this.#uses.get(text) ?? 0) + 1;
    this.#uses.set(text, uses);
    if (uses >= prepared.afterUses) this.#names.set(text, `lanyard_${this.#names.size}`);
    return this.#names.get(text);
  }
}

class Connection implements DatabaseConnection {
  readonly client: pg.PoolClient;
  readonly #names: StatementNames;
  /** Defined during a transaction. They are sent along with the next statement. */
  deferred: Statement[] | undefined;
  isBroken = false;

  constructor(client: pg.PoolClient, names: StatementNames) {
    this.client = client;
    this.#names = names;
  }

  #send({ sql: text, parameters }: Statement): Promise<pg.QueryResult> {
    const name = parameters.length > 0 ? this.#names.of(text) : undefined;
    return this.client.query({ text, name, values: parameters as unknown[] });
  }

  async run(last: Statement): Promise<pg.QueryResult> {
    if (!this.deferred?.length) return this.#send(last);
    const statements = [...asOneWrite(this.deferred.splice(0)), last];
    const { stream } = this.client.connection;
    stream.cork();
    const results = statements.map((statement) => this.#send(statement));
    stream.uncork();
    // They are answered in order, so the error is the first one's, and not one that it caused.
    return (await Promise.all(results)).at(-1) as pg.QueryResult;
  }

  async executeQuery<Row>(query: CompiledQuery): Promise<QueryResult<Row>> {
    if (this.deferred && isDeferred(query)) {
      this.deferred.push(query);
      return { rows: [] };
    }
    const { command, rowCount, rows } = await this.run(query);
    const isChange = command === 'INSERT' || command === 'UPDATE' || command === 'DELETE';
    return { rows: rows as Row[], numAffectedRows: isChange ? BigInt(rowCount ?? 0) : undefined };
  }

  streamQuery(): never {
    throw new Error('Read in pages instead.');
  }
}

/** The pool's clients must be in pipeline mode. */
export function postgresDriver(pool: pg.Pool): Driver {
  const names = new StatementNames();
  return {
    init: () => Promise.resolve(),
    acquireConnection: async () => new Connection(await pool.connect(), names),

    beginTransaction(connection: Connection, { isolationLevel, accessMode = '' }) {
      const level = isolationLevel ? `isolation level ${isolationLevel}` : '';
      connection.deferred = [CompiledQuery.raw(`begin ${level} ${accessMode}`.trim())];
      return Promise.resolve();
    },
    async commitTransaction(connection: Connection) {
      const { command } = await connection.run(CompiledQuery.raw('commit'));
      connection.deferred = undefined;
      if (command !== 'COMMIT') throw new Error('A transaction went on after an error.');
    },
    async rollbackTransaction(connection: Connection) {
      connection.deferred = undefined;
      // The error that led here says more than this one would.
      await connection.run(CompiledQuery.raw('rollback')).catch(() => (connection.isBroken = true));
    },

    releaseConnection: ({ client, isBroken }: Connection) =>
      Promise.resolve(client.release(isBroken)),
    destroy: () => pool.end(),
  };
}
