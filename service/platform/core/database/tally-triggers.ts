// For migrations: has the database keep counts by itself, so that no way of writing can miss them.
import { runAll } from './schema-helpers.ts';
import type { Database } from './tables.ts';

/** All are SQL, in which `$.` stands before each column of the row. */
export interface Counted {
  table: string;
  /** The parts of the key. None may be null, or hold a space. */
  key: string[];
  where?: string;
  /** What a row adds. By default, one. */
  amount?: string;
}

/** The statement that adds up the rows of a query for `company_id`, `key` and `amount`. */
type Adding = (changes: string) => string;

function partsOf({ key, where = 'true', amount = '1' }: Counted, row: string, sign = '') {
  const of = (expression: string): string => expression.replaceAll('$.', `${row}.`);
  const joined = key.map((part) => `cast(${of(part)} as text)`).join(` || ' ' || `) || "''";
  return {
    where: of(where),
    select: `select ${row}.company_id as company_id, ${joined} as key, ${sign}(${of(amount)}) as amount`,
  };
}

function summed(counted: Counted, sources: [table: string, sign: string][]): string {
  const each = sources.map(([table, sign]) => {
    const { select, where } = partsOf(counted, table, sign);
    return `${select} from ${table} where ${where}`;
  });
  return `select company_id, key, cast(sum(amount) as bigint) as amount
    from (${each.join(' union all ')}) signed group by company_id, key having sum(amount) <> 0`;
}

function sqliteTriggers(name: string, counted: Counted, add: Adding): string[] {
  const [fresh, former] = [partsOf(counted, 'new'), partsOf(counted, 'old', '-')];
  const columns = [...new Set(JSON.stringify(counted).match(/(?<=\$\.)\w+/g))];
  const differs = columns.map((column) => `old.${column} is not new.${column}`).join(' or ');
  const adding = ({ select, where }: typeof fresh): string => `${add(`${select} where ${where}`)};`;
  const on = `on ${counted.table}`;
  return [
    `create trigger ${name}_insert after insert ${on} when ${fresh.where} begin ${adding(fresh)} end`,
    `create trigger ${name}_delete after delete ${on} when ${former.where} begin ${adding(former)} end`,
    `create trigger ${name}_update after update of ${columns.join()} ${on} when ${differs}
      begin ${adding(former)} ${adding(fresh)} end`,
  ];
}

/** Once for each statement, so that a bulk change adds to each count once. */
function postgresTriggers(name: string, counted: Counted, add: Adding): string[] {
  const actions = { insert: ['new'], delete: ['old'], update: ['new', 'old'] };
  return Object.entries(actions).flatMap(([action, ages]) => {
    const changes = summed(
      counted,
      ages.map((age) => [`${age}_rows`, age === 'old' ? '-' : '']),
    );
    return [
      `create or replace function ${name}_${action}() returns trigger language plpgsql set jit = off
        as $$ begin if exists (${changes}) then ${add(changes)}; end if; return null; end $$`,
      `create trigger ${name}_${action} after ${action} on ${counted.table}
        referencing ${ages.map((age) => `${age} table as ${age}_rows`).join(' ')}
        for each statement execute function ${name}_${action}()`,
    ];
  });
}

/** Adds up the rows that there are, and from then on each change to them. */
export async function followRows(
  database: Database,
  name: string,
  counted: Counted,
  add: Adding,
): Promise<void> {
  const triggers = database.engine === 'sqlite' ? sqliteTriggers : postgresTriggers;
  const present = add(summed(counted, [[counted.table, '']]));
  await runAll(database, [present.replace(/^perform/, 'select'), ...triggers(name, counted, add)]);
}

/**
 * On PostgreSQL a count may be in several rows. A writer folds its change into those that nobody
 * else is using, so writers never wait for each other here. There is no foreign key, because a
 * restore may load a company after the rows that are counted for it.
 */
export async function createTallies(database: Database): Promise<void> {
  const columns = 'company_id text not null, name text not null, amount bigint not null';
  const statements = {
    sqlite: [
      `create table tallies (${columns}, key text not null, primary key (company_id, name, key))`,
    ],
    postgres: [
      `create table tallies (${columns}, key text collate "C" not null)`,
      'create index tallies_by_key on tallies (company_id, name, key)',
      `create or replace function add_to_tally(company text, tally text, wanted text, added bigint)
        returns void language plpgsql set enable_seqscan = off set enable_bitmapscan = off as $$ begin
          with folded as (
            delete from tallies where ctid = any(array(
              select ctid from tallies where company_id = company and name = tally and key = wanted collate "C"
              for update skip locked))
            returning amount)
          insert into tallies (company_id, name, key, amount)
          select company, tally, wanted, added + coalesce(sum(amount), 0) from folded
          having added + coalesce(sum(amount), 0) <> 0;
        end $$`,
    ],
  };
  await runAll(database, statements[database.engine]);
}

export function keepTally(database: Database, name: string, counted: Counted): Promise<void> {
  return followRows(database, `tally_${name}`, counted, (changes) =>
    database.engine === 'sqlite'
      ? `insert into tallies (company_id, name, key, amount)
          select company_id, '${name}', key, amount from (${changes}) where true
          on conflict do update set amount = amount + excluded.amount`
      : `perform add_to_tally(company_id, '${name}', key, amount) from (${changes}) changes`,
  );
}
