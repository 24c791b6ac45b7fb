import { sql, type Expression, type SqlBool } from 'kysely';
import { searchWords } from '#contract/platform/core';
import { isAmong } from './queries.ts';
import { runAll } from './schema-helpers.ts';
import type { CompanyDb, Database, Engine } from './tables.ts';

// A searchable table has a counting key `position`, and a column `search_text` made by `searchText`.

/** Past this many hits, scanning the table in its sorted order is quicker than the trigram index. */
const mostIndexedHits = 5000;
const trigramLength = 3;

/** The padding makes even the last letter the start of a trigram, which is how short words are found. */
export function searchText(values: (string | null | undefined)[]): string {
  return `${searchWords(values.join(' ')).join(' ')}  `;
}

export async function createSearchIndex(database: Database, table: string): Promise<void> {
  const index = `${table}_search`;
  const add = `insert into ${index} (rowid, search_text) values (new.position, new.search_text);`;
  const drop = `insert into ${index} (${index}, rowid, search_text) values ('delete', old.position, old.search_text);`;
  const statements = {
    postgres: [
      'create extension if not exists pg_trgm',
      `create index ${index} on ${table} using gin (search_text gin_trgm_ops)`,
    ],
    sqlite: [
      `create virtual table ${index} using fts5 (search_text, content = '${table}',
        content_rowid = 'position', columnsize = 0, tokenize = 'trigram case_sensitive 1')`,
      `create virtual table ${index}_trigrams using fts5vocab (${index}, instance)`,
      `create trigger ${index}_insert after insert on ${table} begin ${add} end`,
      `create trigger ${index}_delete after delete on ${table} begin ${drop} end`,
      `create trigger ${index}_update after update of search_text on ${table} begin ${drop} ${add} end`,
    ],
  };
  await runAll(database, statements[database.engine]);
}

/** Just enough to cover the word. Looking up all of them, in order, takes more than twice as long. */
function trigramsOver(word: string): string[] {
  const letters = Array.from(word);
  const last = letters.length - trigramLength;
  return Array.from(
    { length: last < 0 ? 0 : Math.ceil(letters.length / trigramLength) },
    (_, index) => {
      const start = Math.min(index * trigramLength, last);
      return letters.slice(start, start + trigramLength).join('');
    },
  );
}

async function indexedHits(
  db: CompanyDb,
  table: string,
  words: string[],
): Promise<number[] | undefined> {
  const phrases = words.flatMap(trigramsOver).map((part) => `"${part.replaceAll('"', '""')}"`);
  const [longest] = words.toSorted((a, b) => b.length - a.length);
  if (!longest) return undefined;

  const index = sql.id(`${table}_search`);
  const lookUp =
    phrases.length > 0
      ? sql`select rowid as position from ${index} where ${index} match ${phrases.join(' ')}`
      : sql`select doc as position from ${sql.id(`${table}_search_trigrams`)}
          where term >= ${longest} and term <= ${`${longest}\u{10ffff}`}`;
  // As one JSON text, since an object for each of thousands of rows would cost more than the search.
  const { rows } = await sql<{ hits: string }>`select json_group_array(position) as hits
    from (${lookUp} limit ${sql.lit(mostIndexedHits + 1)})`.execute(db);
  const hits = JSON.parse(rows[0]?.hits ?? '[]') as number[];
  return hits.length > mostIndexedHits ? undefined : hits;
}

// Phones are stored without the zero that people dial first.
const wordsOf = (search: string): string[] =>
  searchWords(search).map((word) => word.replace(/^0(?=[1-9]\d{2,}$)/, ''));

export const holdsText = (column: string, text: string): Expression<SqlBool> =>
  sql<SqlBool>`${sql.ref(column)} like ${`%${text.replace(/[\\%_]/g, '\\$&')}%`} escape '\\'`;

/** The condition that a row holds every word of the search, anywhere inside its own words. */
export function holdsWords(table: string, search: string): Expression<SqlBool> {
  const conditions = wordsOf(search).map((word) => holdsText(`${table}.searchText`, word));
  return sql<SqlBool>`(${sql.join([sql`1 = 1`, ...conditions], sql` and `)})`;
}

/** The same, for a table that has a search index. */
export async function matchesSearch(
  { db, engine }: { db: CompanyDb; engine: Engine },
  table: string,
  search: string,
): Promise<Expression<SqlBool>> {
  const condition = holdsWords(table, search);
  // PostgreSQL uses its trigram index for LIKE unasked. SQLite's must be consulted by hand.
  const hits = engine === 'sqlite' ? await indexedHits(db, table, wordsOf(search)) : undefined;
  return hits
    ? sql<SqlBool>`(${condition} and ${isAmong({ engine }, `${table}.position`, hits)})`
    : condition;
}
