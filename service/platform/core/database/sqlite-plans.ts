// Tells a lookup from a read that may be long, by its query plan and by what it has cost so far.
import { ByStatement, type InlineConnection } from './sqlite-connection.ts';

/** Reading all of a smaller table takes a few milliseconds. */
const manyRows = 2000;
const sizeHoldsMs = 1000;
/** A list of some hundreds of ids, given as one parameter. */
const longParameter = 20_000;
const slowMs = 15;
const quickMs = 3;

/** Columns of which one value picks out a few rows, and those that only look as if they did. */
const picksFew = /(^|_)(rowid|id|key|hash|digest)$/;
const picksMany = /^(company|group|role|actor|directory|application|provider)_id$/;

const planStep =
  /^(?:SCAN|SEARCH) (\w+)(?: EXISTS)?(?: USING (?:(?:COVERING )?INDEX (\w+)|(AUTOMATIC)[^(]*|[^(]*))? ?(?:\((.*)\))?/;

export class Cost {
  /** The tables of which it may read any number of rows. */
  readonly sweeps: string[];
  #recentMs: number | undefined;

  constructor(sweeps: string[]) {
    this.sweeps = sweeps;
  }

  /** One slow run is remembered for some time, since the cost may depend on the parameters. */
  note(ms: number): void {
    this.#recentMs = Math.max(ms, (this.#recentMs ?? 0) * 0.8);
  }

  get hasBeenSlow(): boolean {
    return (this.#recentMs ?? 0) > slowMs;
  }

  get hasBeenQuick(): boolean {
    return (this.#recentMs ?? Infinity) < quickMs;
  }
}

export class Plans {
  readonly #costs = new ByStatement<Cost>();
  readonly #sizes = new Map<string, { isLarge: boolean; at: number }>();

  costOf(connection: InlineConnection, text: string, parameters: readonly unknown[]): Cost {
    return this.#costs.get(text, () => {
      const plan = connection.database.prepare<unknown[], { detail: string }>(
        `explain query plan ${text}`,
      );
      return new Cost(
        plan.all(parameters).flatMap(({ detail }) => swept(connection, text, detail)),
      );
    });
  }

  mayBeLong(connection: InlineConnection, cost: Cost, parameters: readonly unknown[]): boolean {
    return (
      cost.hasBeenSlow ||
      cost.sweeps.some((table) => this.#isLarge(connection, table)) ||
      parameters.some(isLongList)
    );
  }

  #isLarge(connection: InlineConnection, table: string): boolean {
    const [known, at] = [this.#sizes.get(table), performance.now()];
    if (known && at - known.at < sizeHoldsMs) return known.isLarge;
    const { rows } = connection.run(`select 1 from "${table}" limit 1 offset ${manyRows}`);
    this.#sizes.set(table, { isLarge: rows.length > 0, at });
    return rows.length > 0;
  }
}

const isLongList = (value: unknown): boolean =>
  typeof value === 'string' && value.length > longParameter && value.startsWith('[');

/** The table that a step of a plan sweeps, if any. A subquery has steps of its own. */
function swept(connection: InlineConnection, text: string, step: string): string[] {
  const [, name, index, isAutomatic, condition = ''] = planStep.exec(step) ?? [];
  if (!name || step.includes('VIRTUAL TABLE')) return [];
  const names = (query: string, ...parameters: string[]): string[] =>
    connection.run<{ name: string }>(query, parameters).rows.map((row) => row.name);

  // A plan calls a table by its alias.
  const aliased = new RegExp(`(\\w+)"? (?:as )?"?${name}\\b`, 'gi');
  const tables = names(
    "select name from sqlite_schema where type = 'table' and name in (select value from json_each(?))",
    JSON.stringify([name, ...[...text.matchAll(aliased)].map(([, table]) => table)]),
  );
  if (isAutomatic) return tables;

  // A plan writes `is null` as an equality too, and any number of rows may meet that.
  const fixed = [...condition.matchAll(/(\w+)=\?/g)]
    .map(([, column = '']) => column)
    .filter((column) => !new RegExp(`\\b${column}"? is null`, 'i').test(text));
  if (fixed.some((column) => picksFew.test(column) && !picksMany.test(column))) return [];
  return tables.filter((table) => {
    const unique = names(
      `select c.name from pragma_index_list(?) i, pragma_index_info(i.name) c
        where i.name = ? and i."unique"`,
      table,
      index ?? '',
    );
    return unique.length === 0 || unique.some((column) => !fixed.includes(column));
  });
}
