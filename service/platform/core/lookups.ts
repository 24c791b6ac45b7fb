// A lookup is a small query that sign-ins and calls ask over and over. It is compiled once, asked
// once in a request or a transaction, and on PostgreSQL sent together with those that will follow.
import { CompiledQuery, sql, type Compilable } from 'kysely';
import QuickLRU from 'quick-lru';
import type { ReadContext } from './context.ts';
import { scopedTo } from './database/company-scope.ts';
import { joiner, type Statement } from './database/statements.ts';
import type { CompanyDb, Database, InstallationDb } from './database/tables.ts';

declare module './database/tables.ts' {
  interface CompanyTables {
    /** Triggers give a company a new random one whenever one of its `revisedTables` changes. */
    revisions: { revision: string };
  }
}

/** What is read from these alone is kept between requests, until the revision changes. */
export const revisedTables = new Set([
  ...['companies', 'roles', 'rulebooks', 'subscriptions', 'applications', 'signing_keys'],
  ...['stations', 'directories', 'user_sources', 'brandings'],
]);

/** A request that runs on, such as one that waits for a phone, must not go by old answers. */
const requestRemembersMs = 1000;

// These stand for the values while a query is compiled.
const [companyMark, keyMark] = ['\0company', '\0key'];
class Ago {
  readonly ms: number;
  constructor(ms: number) {
    this.ms = ms;
  }
}

/** `ago` gives the time that long before now. */
type Build<Db, Row> = (db: Db, key: string, ago: (ms: number) => number) => Compilable<Row>;

interface Query extends CompiledQuery {
  tables: string[];
  isRevised: boolean;
}

interface Definition {
  id: number;
  queryOn(database: Database): Query;
  shape(rows: never[]): unknown;
}

/** A lookup with its key. */
export interface Question {
  definition: Definition;
  key: string;
}

type Asker = Pick<ReadContext, 'installation' | 'engine' | 'companyId' | 'now' | 'lookups'>;

const nameOf = ({ definition, key }: Question, companyId: string): string =>
  `${definition.id} ${companyId} ${key}`;

const bound = (query: Query, key: string, companyId: string, now: number): CompiledQuery => ({
  ...query,
  parameters: query.parameters.map((value) => {
    if (value instanceof Ago) return now - value.ms;
    return value === keyMark ? key : value === companyMark ? companyId : value;
  }),
});

const joinReads: (parts: Statement[]) => Statement = joiner((texts) => {
  const columns = texts.map((text, at) => `(select json_agg(t) from (${text}) t) as "${at}"`);
  return `select ${columns.join()}`;
});

async function rowsFor(asker: Asker, questions: Question[]): Promise<unknown[][]> {
  const { installation, companyId, now } = asker;
  const queries = questions.map(({ definition, key }) =>
    bound(definition.queryOn(asker), key, companyId, now),
  );
  if (queries[0] && !queries[1]) return [(await installation.executeQuery(queries[0])).rows];
  const joined = joinReads(queries);
  const { rows } = await installation.executeQuery<Record<number, unknown[] | null>>(
    CompiledQuery.raw(joined.sql, joined.parameters as unknown[]),
  );
  return questions.map((_, at) => rows[0]?.[at] ?? []);
}

/** The answers that outlast a request, by company. */
export class KeptAnswers extends QuickLRU<
  string,
  { revision: string; answers: Map<string, unknown> }
> {
  constructor() {
    super({ maxSize: 500 });
  }
}

/** What one request or transaction has looked up. Elsewhere nothing is remembered. */
export class Lookups {
  readonly #kept: KeptAnswers;
  readonly #lastsMs: number;
  readonly #answers = new Map<string, { tables: string[]; value: Promise<unknown> }>();
  #expected: Question[] = [];
  #since = performance.now();

  constructor(kept: KeptAnswers, within?: 'request' | 'transaction') {
    this.#kept = kept;
    this.#lastsMs = within === 'transaction' ? Infinity : within ? requestRemembersMs : 0;
  }

  /** With no table, everything. */
  forget(table?: string): void {
    for (const [name, { tables }] of this.#answers)
      if (!table || tables.includes(table)) this.#answers.delete(name);
    this.#since = performance.now();
  }

  /** They go with the next lookup that needs the database. SQLite has no round trip to save. */
  expect(...questions: Question[]): void {
    if (this.#lastsMs > 0) this.#expected.push(...questions);
  }

  /** For an answer that came with another. */
  learn(question: Question, asker: Omit<Asker, 'now' | 'lookups'>, rows: unknown[]): void {
    const { tables } = question.definition.queryOn(asker);
    const value = Promise.resolve(question.definition.shape(rows as never[]));
    if (this.#lastsMs > 0) this.#answers.set(nameOf(question, asker.companyId), { tables, value });
  }

  async answer(asker: Asker, question: Question): Promise<unknown> {
    if (!question.definition.queryOn(asker).isRevised) return this.#ask(asker, question);

    const { companyId } = asker;
    const revision = await revisionOf(asker);
    let kept = this.#kept.get(companyId);
    if (kept?.revision !== revision)
      this.#kept.set(companyId, (kept = { revision, answers: new Map() }));
    const name = nameOf(question, '');
    if (kept.answers.has(name)) return kept.answers.get(name);
    // Read now, since what this request has read may be older than the revision.
    const [rows] = await rowsFor(asker, [question]);
    const value = question.definition.shape(rows as never[]);
    // Or made-up keys could fill the memory.
    if (value !== undefined || !question.key) kept.answers.set(name, value);
    return value;
  }

  #ask(asker: Asker, question: Question): Promise<unknown> {
    if (performance.now() - this.#since >= this.#lastsMs) this.forget();
    const name = nameOf(question, asker.companyId);
    const known = this.#answers.get(name);
    if (known) return known.value;

    const asked = new Map([[name, question]]);
    const expected = this.#expected.splice(0);
    for (const other of asker.engine === 'postgres' ? expected : []) {
      const otherName = nameOf(other, asker.companyId);
      if (!this.#answers.has(otherName)) asked.set(otherName, other);
    }
    const reading = rowsFor(asker, [...asked.values()]);
    const values = [...asked].map(([each, { definition }], at) => {
      const value = reading.then((rows) => definition.shape(rows[at] as never[]));
      value.catch(() => this.#answers.delete(each));
      this.#answers.set(each, { tables: definition.queryOn(asker).tables, value });
      return value;
    });
    return values[0] as Promise<unknown>;
  }
}

let defined = 0;

function define<Row>(
  build: Build<InstallationDb, Row>,
  shape: (rows: Row[]) => unknown,
): Definition {
  const queries: Partial<Record<Database['engine'], Query>> = {};
  const compile = ({ installation }: Database): Query => {
    const query = build(installation, keyMark, (ms) => new Ago(ms) as never).compile();
    const sources = query.sql.matchAll(/(?:from|join) "(\w+)"/g);
    const tables = Array.from(sources, ([, table = '']) => table);
    const isTimeless = !query.parameters.some((value) => value instanceof Ago);
    return { ...query, tables, isRevised: isTimeless && tables.every((t) => revisedTables.has(t)) };
  };
  return {
    id: (defined += 1),
    queryOn: (database) => (queries[database.engine] ??= compile(database)),
    // Whoever asks next gets the same rows.
    shape: (rows: Row[]) => shape(rows.map((row) => Object.freeze(row))),
  };
}

export interface Lookup<Value> {
  (asker: Asker, key?: string): Promise<Value>;
  of(key?: string): Question;
}

/** The query may not select bytes, and must name each further table with a join. */
export function lookup<Row, Value>(
  build: Build<CompanyDb, Row>,
  shape: (rows: Row[]) => Value,
): Lookup<Value> {
  const definition = define((db, ...rest) => build(scopedTo(db, companyMark), ...rest), shape);
  const of = (key = ''): Question => ({ definition, key });
  const ask = (asker: Asker, key?: string) => asker.lookups.answer(asker, of(key));
  return Object.assign(ask as (asker: Asker, key?: string) => Promise<Value>, { of });
}

export const firstRow = <Row>(rows: Row[]): Row | undefined => rows[0];

export const allRows = <Row>(rows: Row[]): readonly Row[] => rows;

const personLookups: Lookup<unknown>[] = [];

/** For what a sign-in needs to know of a person, by their id. All of these are read together. */
export const personLookup: typeof lookup = (build, shape) => {
  const made = lookup(build, shape);
  personLookups.push(made);
  return made;
};

export const aboutPerson = (userId: string): Question[] =>
  personLookups.map((each) => each.of(userId));

const factorLookups: Lookup<unknown>[] = [];

/** For a factor that few sign-ins ask about, by the person's id. Whoever asks for one wants the rest. */
export const factorLookup: typeof lookup = (build, shape) => {
  const made = lookup(build, shape);
  factorLookups.push(made);
  const ask = (asker: Asker, userId?: string) => {
    asker.lookups.expect(...factorLookups.map((each) => each.of(userId)));
    return made(asker, userId);
  };
  return Object.assign(ask, made);
};

export const revisionOf = lookup(
  (db) =>
    db.selectFrom('revisions').select(sql<string | null>`string_agg(revision, '')`.as('revision')),
  ([row]) => row?.revision ?? '',
);

/** For the first query of a request, which finds its company. It brings the revision along. */
export function lookupInAnyCompany<Row extends { companyId: string }>(
  build: Build<InstallationDb, Row>,
) {
  const definition = define((db, ...rest) => {
    const revision = sql`select string_agg(revision, '') from revisions where company_id = t.company_id`;
    const query = sql<Row>`select t.*, (${revision}) as company_revision from ${build(db, ...rest)} t`;
    return { compile: () => query.compile(db) };
  }, allRows);

  return async (
    runtime: Database & { clock?(): number },
    key: string,
    lookups?: Lookups,
  ): Promise<Row[]> => {
    const { installation, engine } = runtime;
    const query = bound(definition.queryOn(runtime), key, '', runtime.clock?.() ?? NaN);
    const { rows } = await installation.executeQuery<Row & { companyRevision: string }>(query);
    return rows.map(({ companyRevision: revision, ...row }) => {
      const { companyId } = row;
      lookups?.learn(revisionOf.of(), { installation, engine, companyId }, [{ revision }]);
      return row as unknown as Row;
    });
  };
}
