import { runAll, type Database } from '#service/platform/core';

/** What a prescriber's standing takes from their account. */
const ofAccount = 'status, locked_until, lock_reason, user_name, first_name, last_name, sort_key';

const unstamp = 'delete from roster_stamps where user_id = old.user_id';
const stamp = (random: string): string =>
  `insert into roster_stamps values (new.company_id, new.user_id, ${random})
    on conflict (user_id) do update set stamp = excluded.stamp`;
const restamp = (random: string): string =>
  `update roster_stamps set stamp = ${random} where user_id = new.id`;

// Below 2 ** 38, so that the sum of a whole roster is exact as a JavaScript number.
const randomOn = { sqlite: '(random() & 274877906943)', postgres: 'floor(random() * 2 ^ 38)' };

function triggersFor({ engine }: Database): string[] {
  const random = randomOn[engine];
  const triggers = [
    ['insert', 'insert on prescribers', stamp(random)],
    ['update', 'update on prescribers', stamp(random)],
    ['delete', 'delete on prescribers', unstamp],
    ['account', `update of ${ofAccount} on users`, restamp(random)],
  ];
  return triggers.flatMap(([name, event, action]) =>
    engine === 'sqlite'
      ? `create trigger stamp_${name} after ${event} begin ${action}; end`
      : [
          `create or replace function stamp_${name}() returns trigger language plpgsql
            set enable_seqscan = off as $$ begin ${action}; return null; end $$`,
          `create trigger stamp_${name} after ${event} for each row execute function stamp_${name}()`,
        ],
  );
}

export async function rosterStamps(database: Database): Promise<void> {
  await runAll(database, [
    `create table roster_stamps (company_id text not null, user_id text primary key, stamp bigint not null)`,
    'create index roster_stamps_by_company on roster_stamps (company_id, stamp)',
    `insert into roster_stamps select company_id, user_id, ${randomOn[database.engine]} from prescribers`,
    ...triggersFor(database),
  ]);
}
