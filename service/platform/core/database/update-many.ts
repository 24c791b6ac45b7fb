import { sql } from 'kysely';
import type { ReadContext } from '../context.ts';
import { storedName } from './schema-keys.ts';
import type { CompanyTables } from './tables.ts';

type Texts<Row> = { [Field in keyof Row]?: Extract<Row[Field], string | null> };

/**
 * Gives each row, found by a key of its own, its own new values in columns of text. There is one
 * statement for each set of columns, since naming a column costs the upkeep of its indexes.
 */
export async function updateMany<Table extends keyof CompanyTables>(
  { db, engine, companyId }: ReadContext,
  table: Table,
  key: keyof CompanyTables[Table] & string,
  changes: [key: string, columns: Texts<CompanyTables[Table]>][],
): Promise<void> {
  const target = sql.id(storedName(table));
  for (const [names, alike] of Map.groupBy(changes, ([, set]) => Object.keys(set).join())) {
    if (!names) continue;
    const columns = [key, ...names.split(',')].map((name) => sql.id(storedName(name)));
    const rows = alike.map(([id, set]): unknown[] => [id, ...Object.values(set)]);
    const given =
      engine === 'sqlite'
        ? sql`(select ${sql.join(columns.map((name, at) => sql`value ->> ${sql.lit(at)} as ${name}`))}
            from jsonb_each(${JSON.stringify(rows)})) as given`
        : sql`unnest(${sql.join(columns.map((_, at) => sql`${rows.map((row) => row[at])}::text[]`))})
            as given (${sql.join(columns)})`;
    const [id, ...others] = columns;
    // Joined to nothing, the company's id cannot lead the planner to walk all its rows.
    await sql`update ${target} set ${sql.join(others.map((name) => sql`${name} = given.${name}`))}
      from ${given} where ${target}.${id} = given.${id}
      and ${target}.company_id || '' = ${companyId}`.execute(db);
  }
}
