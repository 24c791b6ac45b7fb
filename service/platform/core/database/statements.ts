// Puts several statements into one, for PostgreSQL.
import type { Compilable, CompiledQuery, Kysely } from 'kysely';
import QuickLRU from 'quick-lru';

export type Statement = Pick<CompiledQuery, 'sql' | 'parameters'>;

const deferred = new WeakSet<Statement>();

export const isDeferred = (statement: Statement): boolean => deferred.has(statement);

/**
 * For a statement whose result nobody needs, and that cannot be refused. In a transaction on
 * PostgreSQL it is sent with the next one. Deferred writes in a row become one statement, so none
 * may read a table that another changes.
 */
export async function defer<Tables>(
  db: Kysely<Tables>,
  query: Compilable | CompiledQuery,
): Promise<void> {
  const compiled = 'compile' in query ? query.compile() : query;
  deferred.add(compiled);
  await db.executeQuery(compiled);
}

/** Returns a function that numbers the parameters through, and has `join` make one text of the parts. */
export function joiner(join: (texts: string[]) => string): (parts: Statement[]) => Statement {
  const texts = new QuickLRU<string, string>({ maxSize: 200 });
  return (parts) => {
    const key = parts.map(({ sql }) => sql).join(';');
    if (!texts.has(key)) {
      let count = 0;
      const renumbered = parts.map(({ sql }) => sql.replace(/\$\d+/g, () => `$${(count += 1)}`));
      texts.set(key, join(renumbered));
    }
    return { sql: texts.get(key) ?? '', parameters: parts.flatMap(({ parameters }) => parameters) };
  };
}

const joinWrites = joiner((texts) => {
  const earlier = texts.slice(0, -1).map((text, index) => `write${index} as (${text})`);
  return `with ${earlier.join()} ${texts.at(-1)}`;
});

const tableOf = ({ sql }: Statement): string | undefined =>
  /^(?:insert into|update|delete from) "(\w+)"/.exec(sql)?.[1];

/** The same statements, with each run of writes to different tables as one. */
export function asOneWrite(statements: Statement[]): Statement[] {
  const runs: [Statement, ...Statement[]][] = [];
  for (const statement of statements) {
    const [run, table] = [runs.at(-1), tableOf(statement)];
    if (table && run?.every((other) => (tableOf(other) ?? table) !== table)) run.push(statement);
    else runs.push([statement]);
  }
  return runs.map((run) => (run.length > 1 ? joinWrites(run) : run[0]));
}
