import { sql, type Kysely, type Selectable } from 'kysely';
import type { Keyring } from '../keyring.ts';
import type { Database, InstallationDb } from './tables.ts';

type Tables = InstallationDb extends Kysely<infer All> ? All : never;

/** A column of encrypted values, and how each row's `owner` is named when it is sealed. */
export interface SealedColumn {
  table: string;
  column: string;
  /** Those that tell its rows apart. */
  key: string[];
  ownerOf(row: never): string;
}

/** Unless `ownerOf` says otherwise, a value is sealed under its row's key. */
export function sealedColumn<Table extends keyof Tables>(
  table: Table,
  column: keyof Tables[Table] & string,
  key: (keyof Tables[Table] & string)[],
  ownerOf: (row: Selectable<Tables[Table]>) => string = (row) =>
    String(row[key[0] as keyof typeof row]),
): SealedColumn {
  return { table, column, key, ownerOf };
}

/** A row may be a part of a file. */
const batchSize = 100;

/** Seals with `to` whatever `from` opens. Gives the count of values that neither opens, which stay. */
export async function reseal(
  { installation }: Database,
  columns: SealedColumn[],
  { from, to }: Record<'from' | 'to', Keyring>,
): Promise<number> {
  const again = (keyring: Keyring, value: unknown, owner: string): string | Buffer | undefined => {
    try {
      return typeof value === 'string'
        ? to.seal(keyring.open(value, owner), owner)
        : to.sealBytes(keyring.openBytes(value as Buffer, owner), owner);
    } catch {
      return undefined;
    }
  };

  let unopened = 0;
  for (const sealed of columns) {
    const [table, column] = [sql.table(sealed.table), sql.ref(sealed.column)];
    const key = sql.join(sealed.key.map((name) => sql.ref(name)));
    let after = sql`true`;
    for (;;) {
      const { rows } = await sql<Record<string, unknown>>`select * from ${table}
        where length(${column}) > 0 and ${after} order by ${key} limit ${batchSize}`.execute(
        installation,
      );
      if (rows.length === 0) break;
      for (const row of rows) {
        const [value, owner] = [row[sealed.column], sealed.ownerOf(row as never)];
        const place = sql.join(sealed.key.map((name) => row[name]));
        const renewed = again(from, value, owner);
        if (renewed)
          await sql`update ${table} set ${column} = ${renewed} where (${key}) = (${place})`.execute(
            installation,
          );
        else if (!again(to, value, owner)) unopened += 1;
        after = sql`(${key}) > (${place})`;
      }
    }
  }
  return unopened;
}
