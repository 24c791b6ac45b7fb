// The keys of every table, by the database's own names. They are the same on both engines.
import { sql } from 'kysely';
import type { Migration } from './migrate.ts';
import { inTrialDatabase, listTables, plainHandle } from './snapshot.ts';

export interface ForeignKey {
  parent: string;
  from: string[];
  to: string[];
  /** Whether a row can stay, with no parent, once its parent has gone. */
  isOptional: boolean;
}

export interface TableKeys {
  name: string;
  /** Without one that counts up by itself. */
  columns: string[];
  /** The first is what tells its rows apart. A table may have none. */
  uniqueKeys: string[][];
  foreignKeys: ForeignKey[];
}

const countingColumn = 'position';

export const storedName = (name: string): string =>
  name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

export function keysOfTables(migrations: Migration[]): Promise<Map<string, TableKeys>> {
  return inTrialDatabase(migrations, async (database) => {
    const tables = new Map<string, TableKeys>();
    for (const { name, columns } of await listTables(database)) {
      const unique = await sql<{ id: string; name: string }>`
        select i.name as id, c.name from pragma_index_list(${name}) i, pragma_index_info(i.name) c
        where i."unique" order by i.origin = 'pk' desc, i.origin = 'u' desc, i.name, c.seqno`.execute(
        plainHandle(database),
      );
      const foreign = await sql<
        Record<'id' | 'parent' | 'from' | 'to', string> & { optional: number }
      >`
        select k.id, k."table" as parent, k."from", k."to",
          not c."notnull" and not c.pk and k.on_delete <> 'CASCADE' as optional
        from pragma_foreign_key_list(${name}) k join pragma_table_info(${name}) c on c.name = k."from"
        order by k.id, k.seq`.execute(plainHandle(database));
      tables.set(name, {
        name,
        columns: columns.map((column) => column.name).filter((column) => column !== countingColumn),
        uniqueKeys: [...Map.groupBy(unique.rows, ({ id }) => id).values()].map((parts) =>
          parts.map((part) => part.name),
        ),
        foreignKeys: [...Map.groupBy(foreign.rows, ({ id }) => id).values()].map((parts) => ({
          parent: parts[0]?.parent ?? '',
          from: parts.map(({ from }) => from),
          to: parts.map(({ to }) => to),
          isOptional: parts.every(({ optional }) => optional),
        })),
      });
    }
    return tables;
  });
}
