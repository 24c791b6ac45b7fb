// Brings into a restored database what must not be forgotten of the one that it replaces.
import type { Carried } from '#contract/hosting/backups';
import { isRefusal } from '#contract/platform/core';
import {
  openKeyring,
  reseal,
  type Database,
  type Keyring,
  type SealedColumn,
  type TableKeys,
  type WrappedKey,
} from '#service/platform/core';
import { offlineRuntime } from '../every-log.ts';
import { Listing } from './listing.ts';
import { Merge, takenOut, type Table } from './merge.ts';
import { carryRemovals } from './other-history.ts';
import { carryPeople, roleKeyOf } from './people.ts';
import { carrySettings } from './settings.ts';
import type { TableRules } from './table-rules.ts';

export { rulesIn, type TableRules } from './table-rules.ts';

declare module '#service/platform/core' {
  interface CompanyTables {
    /** Grants that a restore took back. A newer backup that has them may bring them again. */
    undoneRows: { rowKey: string };
  }
}

export interface Carrying {
  keys: Map<string, TableKeys>;
  sealedColumns: SealedColumn[];
  tableRules: TableRules;
  /** Names a table of the replaced database, which has had every migration. */
  former: (table: string) => string;
  formerDataKey: Uint8Array | undefined;
  /** The backup's. */
  keyring: Keyring;
  now: number;
}

export interface CarriedOver {
  keyring: Keyring;
  byCompany: Map<string, Carried[]>;
  /** False where the replaced database cannot say all that happened after the backup. */
  isWhole: boolean;
}

/** Only a database whose every log goes on from the backup's knows what came after it. */
async function followsFromBackup(merge: Merge): Promise<boolean> {
  const strays = await merge.run(`select 1 from audit_heads head where not exists (
    select 1 from audit_records own
    join ${merge.former('audit_records')} later
      on (later.company_id, later.sequence, later.hash) = (own.company_id, own.sequence, own.hash)
    join ${merge.former('audit_heads')} newest
      on newest.company_id = own.company_id and newest.sequence >= own.sequence
    where (own.company_id, own.sequence) = (head.company_id, head.sequence))`);
  return strays.length === 0;
}

const laterRecords = (
  merge: Merge,
): string => `audit_heads head join ${merge.former('audit_records')} later
  on later.company_id = head.company_id and later.sequence > head.sequence`;

/** Unless they were rotated since, the backup has the same working keys, and no data key is needed. */
async function laterKeyring(
  merge: Merge,
  { formerDataKey, keyring }: Carrying,
): Promise<Keyring | undefined> {
  const rotations = await merge.run(
    `select 1 from ${laterRecords(merge)} where later.event = 'dataKeyRotated' limit 1`,
  );
  if (rotations.length === 0) return keyring;
  try {
    const wrapped = await merge.run<WrappedKey>(`select * from ${merge.former('data_keys')}`);
    return formerDataKey && openKeyring(wrapped, formerDataKey);
  } catch (error) {
    if (isRefusal(error)) return undefined;
    throw error;
  }
}

/** Later rules, evidence and revocations name things that the backup may lack. */
async function keepWhatIsNamed(merge: Merge): Promise<void> {
  const isUsed = `later.id in (select used_id from ${merge.former('uses')})`;
  for (const name of ['groups', 'applications', 'workstation_groups']) {
    const table = merge.table(name);
    const listKeys =
      name === 'groups'
        ? ", sort_key = sort_key || ' (restored)', search_text = search_text || 'restored  '"
        : '';
    // One that had the same name then was renamed or deleted since.
    await merge.run(`update ${name} set name = name || ' (restored)', name_key = name_key || ' (restored)'${listKeys}
      where (company_id, name_key) in (
        select company_id, name_key from ${merge.former(name)} later where ${isUsed} and ${merge.isNew(table)})`);
    await merge.keep(table, isUsed);
  }
  // Joining a group that a rule names can be what shuts someone out.
  await merge.copy(
    merge.table('group_members'),
    `group_id in (select used_id from ${merge.former('uses')} where feature <> 'directories')`,
  );
  await merge.keep(
    merge.table('devices'),
    `(later.station_id is not null or later.id in (select device_id from ${merge.former('attendance')}))`,
  );
  await merge.keep(merge.table('api_keys'), 'later.revoked_at is not null');
}

async function settle(merge: Merge): Promise<void> {
  const applications = merge.table('applications');
  await merge.run(
    `update applications set status = 'inactive' where not ${merge.isStillThere(applications, "later.status = 'active'")}`,
  );
  await merge.run(
    `update applications set is_for_everyone = 0 where ${merge.isStillThere(applications, 'later.is_for_everyone = 0')}`,
  );
  await merge.run(`update hardware_tokens set state = 'available', user_id = null, activated_at = null
    where state = 'assigned' and not exists (select 1 from users where id = user_id)`);
  await merge.run(
    `update users set source_id = null where source_id not in (select id from user_sources)`,
  );
  // Accounts elsewhere are brought into line with the people that there are now.
  await merge.run('update provisioners set due_at = 0, held_until = 0, claim = null');
  await merge.dropOrphans();
}

/** So that a newer backup, restored next, brings back what this one lacks, and no more than that. */
async function noteUndone(merge: Merge): Promise<void> {
  async function note(table: Table, keyOf: (row: string) => string): Promise<void> {
    await merge.run(
      `delete from undone_rows where row_key in (select ${keyOf(table.name)} from ${table.name})`,
    );
    await merge.run(`insert into undone_rows (company_id, row_key)
      select company_id, ${keyOf('later')} from ${merge.former(table.name)} later
      where ${merge.isNew(table)} on conflict do nothing`);
  }
  for (const table of merge.tables) {
    const isPersonal = table.foreignKeys.some(({ parent }) => parent === 'users');
    if (table.rule.rows === 'both' || (table.rule.rows === 'later' && isPersonal))
      await note(table, (row) => merge.rowKey(table, row));
  }
  await note(merge.table('groups'), (row) => `'group ' || ${row}.id`);
  await note(merge.table('users'), roleKeyOf);
}

/** With foreign keys unchecked. */
export async function carryOver(database: Database, carrying: Carrying): Promise<CarriedOver> {
  const [merge, listing] = [
    new Merge(database, carrying.keys, carrying.former, carrying.tableRules),
    new Listing(),
  ];
  const keyring = (await followsFromBackup(merge)) && (await laterKeyring(merge, carrying));
  if (!keyring) {
    const runtime = offlineRuntime(database, carrying.keyring, carrying.now);
    await carryRemovals(merge, listing, runtime);
    return {
      keyring: carrying.keyring,
      byCompany: await listing.byCompany(database),
      isWhole: false,
    };
  }
  await merge.run(`create temporary table ${takenOut} as
    select distinct subject_id as id from ${laterRecords(merge)}
    where event in ('groupLeft', 'applicationUnassigned') and outcome = 'success'`);
  if (keyring !== carrying.keyring)
    await reseal(database, carrying.sealedColumns, { from: carrying.keyring, to: keyring });

  for (const table of merge.tables) await listing.addChangesTo(merge, table);
  for (const { company_id: companyId, count } of await merge.run<{
    company_id: string;
    count: number;
  }>(
    `select head.company_id, count(*) as count from ${laterRecords(merge)} group by head.company_id`,
  ))
    listing.setCount(companyId, 'records', count);

  const companies = merge.table('companies');
  listing.addThings(
    'companies',
    await merge.run(`select (select company_id from companies where runs_installation = 1) as company_id, name as id
      from ${merge.former('companies')} later where ${merge.isNew(companies)}`),
  );
  // Each is unique, and may have passed from one company to another.
  await merge.run('update companies set custom_host = null');
  await merge.keep(companies, 'true');

  const runtime = offlineRuntime(database, keyring, carrying.now);
  await carryPeople(merge, listing, runtime);
  await keepWhatIsNamed(merge);
  for (const table of merge.tables) await merge.apply(table);
  await carrySettings(merge);
  await settle(merge);
  await noteUndone(merge);
  await merge.run(`drop table ${takenOut}`);
  return { keyring, byCompany: await listing.byCompany(database), isWhole: true };
}
