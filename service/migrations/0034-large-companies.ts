import { sql } from 'kysely';
import { fold } from '#contract/platform/core';
import {
  createTallies,
  describeIndexes,
  firstHourKey,
  followRows,
  keepTally,
  plainHandle,
  runAll,
  searchText,
  sortableText,
  type Counted,
  type Database,
} from '#service/platform/core';

const holds = (table: string, where = 'true'): Counted => ({ table, key: ['$.user_id'], where });
const activeToken = '$.user_id is not null and $.activated_at is not null';

/** For each person, how many rows of each of these kinds they have. */
const marks: Record<string, Counted> = {
  inactive: { table: 'users', key: ['$.id'], where: '$.status = 0' },
  deleted: { table: 'users', key: ['$.id'], where: '$.status = 2' },
  password: holds('known_secrets', "$.factor = 'password'"),
  pin: holds('known_secrets', "$.factor = 'pin'"),
  badge: holds('badges', "$.status = 'active' and $.expires_at is null"),
  provider: holds('identity_links'),
  passkey: holds('passkeys'),
  page: holds('phones', "$.kind = 'page' and $.enrolled_at is not null"),
  app: holds('phones', "$.kind = 'app' and $.enrolled_at is not null"),
  token: holds('hardware_tokens', `$.type <> 'yubico' and ${activeToken}`),
  yubico: holds('hardware_tokens', `$.type = 'yubico' and ${activeToken}`),
  face: holds('biometric_templates', "$.part = 'face'"),
  palm: holds('biometric_templates', "$.part <> 'face'"),
};

async function markPeople(database: Database): Promise<void> {
  const columns = Object.keys(marks).map((mark) => `${mark} integer not null default 0`);
  await runAll(database, [
    `create table user_marks (company_id text not null, user_id text primary key, ${columns.join()})`,
  ]);
  for (const [mark, counted] of Object.entries(marks))
    await followRows(
      database,
      `mark_${mark}`,
      counted,
      (changes) => `insert into user_marks (company_id, user_id, ${mark})
        select company_id, key, amount from (${changes}) changes where true
        on conflict (user_id) do update set ${mark} = user_marks.${mark} + excluded.${mark}`,
    );
}

const byHour = (column: string): string[] => [`${firstHourKey} + $.${column} / 3600000`];

const tallies: Record<string, Counted> = {
  users: { table: 'users', key: ['$.role_id', '$.status'] },
  arrivals: { table: 'users', key: byHour('created_at'), where: '$.status <> 2' },
  marks: {
    table: 'user_marks',
    key: Object.keys(marks).map((mark) => `case when $.${mark} > 0 then '${mark}' else '' end`),
  },
  members: { table: 'group_members', key: ['$.group_id'] },
  devices: {
    table: 'devices',
    key: ['$.kind', '$.is_active', '$.platform', "coalesce($.workstation_group_id, '')"],
  },
  phones: { table: 'phones', key: ['$.kind', '$.platform'], where: '$.enrolled_at is not null' },
  tokens: {
    table: 'hardware_tokens',
    key: ['$.state', "case when $.model is null then '' else 'model' end"],
  },
  visits: { table: 'attendance', key: byHour('tapped_in_at') },
  minutes: {
    table: 'attendance',
    key: byHour('tapped_in_at'),
    where: '$.left_at is not null',
    amount: '($.left_at - $.tapped_in_at + 30000) / 60000',
  },
  sign_ins: { table: 'audit_records', key: byHour('at'), where: "$.event = 'signIn'" },
  refused_sign_ins: {
    table: 'audit_records',
    key: byHour('at'),
    where: "$.event = 'signIn' and $.outcome = 'failure'",
  },
};

/** So that the database can search groups, and put Ward 9 before Ward 10. */
async function orderGroups(database: Database): Promise<void> {
  const { installation } = database;
  const groups = installation.schema.alterTable('groups');
  for (const name of ['sortKey', 'searchText'])
    await groups
      .addColumn(name, sortableText(database), (column) => column.notNull().defaultTo(''))
      .execute();
  for (const { id, name, description } of await installation
    .selectFrom('groups')
    .select(['id', 'name', 'description'])
    .execute())
    await installation
      .updateTable('groups')
      .set({
        sortKey: fold(name).replace(/\d+/g, (digits) => digits.padStart(12, '0')),
        searchText: searchText([name, description]),
      })
      .where('id', '=', id)
      .execute();
}

/** By table and name: the columns, and for a partial index its rows. */
const indexesFor = ({ engine }: Database): [string, string, string, string?][] => [
  ['users', 'inactive_users', 'company_id, sort_key, position', 'status = 0'],
  ['users', 'users_with_duties', 'company_id', "duties <> 'prescriber'"],
  ['users', 'users_by_source', 'source_id', 'source_id is not null'],
  [
    'users',
    'users_by_employee_number',
    engine === 'sqlite'
      ? "(case when length(cast(employee_number as blob)) = length(employee_number) then lower(employee_number) else '' end)"
      : `(case when octet_length(employee_number) = length(employee_number) then lower(employee_number collate "C") else '' end)`,
    'employee_number is not null',
  ],
  ['groups', 'groups_in_order', 'company_id, sort_key, name_key'],
  ['groups', 'groups_by_age', 'company_id, created_at, id'],
  ['scim_groups', 'scim_groups_by_external_id', 'external_id'],
  [
    'scim_users',
    'scim_users_with_other_emails',
    'company_id, other_emails',
    'other_emails is not null',
  ],
  ['badges', 'badge_loans', 'company_id, expires_at', 'expires_at is not null'],
  ['hardware_tokens', 'hardware_tokens_by_make', 'company_id, manufacturer, model, state'],
  ['hardware_tokens', 'hardware_tokens_by_words', 'company_id, search_text, id'],
  ['hardware_tokens', 'hardware_tokens_by_state', 'company_id, state, serial_key'],
  ['hardware_tokens', 'hardware_tokens_by_public_id', 'public_id', 'public_id is not null'],
  ['devices', 'devices_in_order', 'company_id, name_key, id, search_text'],
  ['devices', 'devices_of_kind', 'company_id, kind, name_key, id'],
  ['devices', 'inactive_devices', 'company_id, name_key, id', 'is_active = 0'],
  ['devices', 'auto_login_devices', 'company_id, name_key, id', 'is_auto_login = 1'],
  [
    'prescribers',
    'prescribers_with_changes',
    'company_id',
    `record like '%"awaitsApproval":true%' or record like '%"laterDates":{%'`,
  ],
  [
    'prescribers',
    'prescribers_near_grant',
    'company_id',
    `granted_at is null and record like '%"terms":{%'`,
  ],
  ['prescribers', 'prescribers_on_lists', 'company_id', 'list_id is not null'],
  // Deleting the row that each of these refers to would read the whole table.
  ['sessions', 'sessions_of_application', 'application_id', 'application_id is not null'],
  ['scim_log', 'scim_log_of_application', 'application_id', 'application_id is not null'],
  ['sign_ons', 'sign_ons_of_application', 'application_id'],
  ['stored_credentials', 'stored_credentials_of_application', 'application_id'],
  ['delegation_applications', 'delegations_of_application', 'application_id'],
  ['delegations', 'delegations_to_group', 'group_id'],
  ['delegations', 'delegations_to_person', 'delegate_id'],
];

interface IndexShape {
  owner: string;
  name: string;
  isPartial: number;
  isUnique: number;
  columns: string;
}

/** Those with a row or more for each person. */
const largeTables = ['users', 'badges', 'phones', 'devices', 'attendance', 'group_members'];

function rowsPerKey({ owner, name, isPartial, isUnique, columns }: IndexShape): number[] {
  const all = isPartial ? 100 : largeTables.includes(owner) ? 100_000 : 10_000;
  const second = ['devices_of_kind', 'hardware_tokens_by_state'].includes(name) ? all / 5 : 2;
  const counts = columns.split(',').map((_, place) => [all, second][place] ?? 1);
  return isUnique ? counts.with(-1, 1) : counts;
}

/**
 * Where it has been told nothing, SQLite takes an index that begins with the company for one that
 * finds ten rows, and any table for a million. It then joins every row of one with every row of another.
 */
async function describeTables(database: Database): Promise<void> {
  if (database.engine === 'postgres') return;
  const { rows } = await sql<IndexShape>`
    select t.name as owner, i.name, i.partial as "isPartial", i."unique" as "isUnique",
      (select group_concat(coalesce(name, '') order by seqno) from pragma_index_info(i.name)) as columns
    from pragma_table_list t, pragma_index_list(t.name) i
    where t.schema = 'main' and t.type = 'table' and i.name not in (select idx from sqlite_stat1)`.execute(
    plainHandle(database),
  );
  const byCompany = rows.filter(({ columns, isUnique }) =>
    columns.startsWith(isUnique ? 'company_id,' : 'company_id'),
  );
  for (const [table, indexes] of Map.groupBy(byCompany, ({ owner }) => owner))
    await describeIndexes(
      database,
      table,
      Object.fromEntries(indexes.map((index) => [index.name, rowsPerKey(index)])),
    );
  const small = ['proven_addresses', 'device_commands', 'scim_tokens'];
  await runAll(database, [
    ...small.map((table) => `insert into sqlite_stat1 values ('${table}', null, '1000')`),
    'analyze sqlite_schema',
  ]);
}

export async function largeCompanies(database: Database): Promise<void> {
  await createTallies(database);
  await markPeople(database);
  for (const [name, counted] of Object.entries(tallies)) await keepTally(database, name, counted);
  await orderGroups(database);
  await runAll(
    database,
    indexesFor(database).map(
      ([table, name, columns, where]) =>
        `create index ${name} on "${table}" (${columns}) ${where ? `where ${where}` : ''}`,
    ),
  );
  if (database.engine === 'postgres')
    await runAll(database, [
      'create index devices_search on devices using gin (search_text gin_trgm_ops)',
      'create index hardware_tokens_search on hardware_tokens using gin (search_text gin_trgm_ops)',
    ]);
  await describeTables(database);
}
