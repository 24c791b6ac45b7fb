// Statements between the restored tables and those of the replaced database. Every name in them is
// the schema's own. In each, `later` is a row of the replaced database.
import { CompiledQuery } from 'kysely';
import {
  plainHandle,
  storedName,
  type Database,
  type ForeignKey,
  type TableKeys,
} from '#service/platform/core';
import { rulesIn, type TableRule, type TableRules } from './table-rules.ts';

export type Table = TableKeys & { rule: TableRule };

const list = (columns: string[], row?: string): string =>
  columns.map((column) => (row ? `${row}."${column}"` : `"${column}"`)).join();

export const alike = (columns: string[], first: string, second: string): string =>
  columns
    .map((column) => `${first}."${column}" is not distinct from ${second}."${column}"`)
    .join(' and ') || 'true';

/** A temporary table of the people and groups that were taken out of something after the backup. */
export const takenOut = 'taken_out';

export class Merge {
  readonly database: Database;
  readonly tables: Table[];
  /** Names a table of the replaced database. */
  readonly former: (table: string) => string;

  constructor(
    database: Database,
    keys: Map<string, TableKeys>,
    former: (table: string) => string,
    tableRules: TableRules,
  ) {
    [this.database, this.former] = [database, former];
    this.tables = rulesIn(tableRules).flatMap(([name, rule]) => {
      const table = keys.get(storedName(name));
      return table && rule.rows !== 'none' && rule.rows !== 'counted' ? { ...table, rule } : [];
    });
  }

  table(name: string): Table {
    return this.tables.find((table) => table.name === name) as Table;
  }

  async run<Row>(statement: string, ...parameters: unknown[]): Promise<Row[]> {
    const query = CompiledQuery.raw(statement, parameters);
    return (await plainHandle(this.database).executeQuery<Row>(query)).rows;
  }

  /** Whether `later` and the table's row have the same key. */
  sameRow({ name, uniqueKeys }: Table, key = uniqueKeys[0] ?? []): string {
    return `(${list(key, 'later')}) = (${list(key, name)})`;
  }

  isStillThere(table: Table, and = 'true'): string {
    return `exists (select 1 from ${this.former(table.name)} later where ${this.sameRow(table)} and ${and})`;
  }

  isNew(table: Table): string {
    return `not exists (select 1 from ${table.name} where ${this.sameRow(table)})`;
  }

  hasParent(row: string, { from, to }: ForeignKey, parents: string): string {
    return `(${row}."${from.at(-1)}" is null or exists (
      select 1 from ${parents} parent where (${list(to, 'parent')}) = (${list(from, row)})))`;
  }

  /** It names the row, in the state that a restore lists. */
  rowKey({ name, uniqueKeys, rule }: Table, row: string): string {
    const state = Object.entries(rule.listed ?? {}).flatMap(([kind, columns]) =>
      kind === 'codes' ? [] : columns.map(storedName),
    );
    const parts = [...(uniqueKeys[0] ?? []), ...state].map(
      (column) => `coalesce(cast(${row}."${column}" as text), '')`,
    );
    return [`'${name}'`, ...parts].join(` || ' ' || `);
  }

  /** Whether an earlier restore took back what has that key. */
  wasUndone(key: string): string {
    return `${key} in (select row_key from ${this.former('undone_rows')})`;
  }

  /**
   * Whether the row's absence from the replaced database would mean that someone took it away. It
   * does not if it went with an earlier restore, or with something deleted that this one brings back.
   */
  isKnownLater(table: Table): string {
    const { name, foreignKeys, rule } = table;
    const isUndone = this.wasUndone(this.rowKey(table, name));
    const hadAll = (keys: ForeignKey[]): string =>
      keys.map((key) => this.hasParent(name, key, this.former(key.parent))).join(' and ') || 'true';
    const people = foreignKeys.filter(({ parent }) => parent === 'users');
    if (rule.rows === 'later')
      return people.length > 0 ? `(${hadAll(people)} or not ${isUndone})` : hadAll(foreignKeys);

    // Nobody's row is ever deleted. A deleted group returns with its members, and opens nothing.
    const others = foreignKeys.filter(({ parent }) => parent !== 'users' && parent !== 'groups');
    const groups = foreignKeys.filter(({ parent }) => parent === 'groups');
    const hadGroup =
      name === 'group_members'
        ? `(${hadAll(groups)} or ${this.wasUndone(`'group ' || group_id`)})`
        : 'true';
    const wasTakenOut = [...people, ...groups].map(
      ({ from }) => `${name}."${from.at(-1)}" in (select id from ${takenOut})`,
    );
    return `${hadAll(others)} and ${hadGroup} and (${[`not ${isUndone}`, ...wasTakenOut].join(' or ')})`;
  }

  /** Whether the row is missing later because someone took it away. */
  wasRemoved(table: Table): string {
    return `${this.isKnownLater(table)} and not ${this.isStillThere(table)}`;
  }

  async copy(table: Table, where: string): Promise<void> {
    const order = table.name === 'scim_log' || table.name === 'messages' ? 'order by position' : '';
    await this.run(`insert into ${table.name} (${list(table.columns)})
      select ${list(table.columns)} from ${this.former(table.name)} later where ${where} ${order}
      on conflict do nothing`);
  }

  async takeColumns(table: Table, columns: string[], where = 'true'): Promise<void> {
    await this
      .run(`update ${table.name} set ${columns.map((name) => `"${name}" = later."${name}"`).join()}
      from ${this.former(table.name)} later
      where ${this.sameRow(table)} and not (${alike(columns, 'later', table.name)}) and ${where}`);
  }

  /** Keeps some rows that were added later, with the rows that belong to them. */
  async keep(table: Table, where: string): Promise<void> {
    for (const child of this.tables.filter(
      ({ rule }) => rule.rows === 'backup' || rule.rows === 'both',
    ))
      for (const { parent, from, to } of child.foreignKeys)
        if (parent === table.name)
          await this.copy(
            child,
            `(${list(from, 'later')}) in (select ${list(to, 'later')} from ${this.former(parent)} later
              where ${this.isNew(table)} and ${where})`,
          );
    await this.copy(table, `${this.isNew(table)} and ${where}`);
  }

  async apply(table: Table): Promise<void> {
    const { name, rule, uniqueKeys } = table;
    if (rule.rows === 'both') await this.run(`delete from ${name} where ${this.wasRemoved(table)}`);
    if (rule.rows === 'either') await this.copy(table, this.isNew(table));
    if (rule.laterColumns) await this.takeColumns(table, rule.laterColumns.map(storedName));
    if (rule.rows !== 'later') return;
    await this.run(`delete from ${name} where ${this.isKnownLater(table)}`);
    for (const key of uniqueKeys)
      await this.run(`delete from ${name}
        where exists (select 1 from ${this.former(name)} later where ${this.sameRow(table, key)})`);
    await this.copy(table, 'true');
  }

  /** Until nothing changes, since a row that goes can leave others with no parent. */
  async dropOrphans(): Promise<void> {
    for (let isDone = false; !isDone;) {
      isDone = true;
      for (const { name, foreignKeys } of this.tables)
        for (const key of foreignKeys.filter(({ parent }) => parent !== 'companies')) {
          const orphans = `where not ${this.hasParent(name, key, key.parent)}`;
          if ((await this.run(`select 1 from ${name} ${orphans} limit 1`)).length === 0) continue;
          isDone = false;
          await this.run(
            key.isOptional
              ? `update ${name} set "${key.from[0]}" = null ${orphans}`
              : `delete from ${name} ${orphans}`,
          );
        }
    }
  }
}
