import {
  companyTable,
  describeIndexes,
  required,
  runAll,
  type Database,
} from '#service/platform/core';

/**
 * Someone inactive was removed by their source, or added as inactive by a file, if that is the last
 * that the log says of their status. Anyone else counts as deactivated by hand. The `+ 0` keeps both
 * engines on the index by subject, where they would otherwise walk the whole log backwards.
 */
const classifyInactivePeople = `
  insert into user_removals (company_id, user_id, removed_by, removed_at)
  select users.company_id, users.id,
    case when latest.event = 'userAdded' then 'import' else latest.actor_id end, latest.at
  from users
  join audit_records latest on latest.company_id = users.company_id and latest.sequence = (
    select max(record.sequence + 0) from audit_records record
    where record.company_id = users.company_id and record.subject_id = users.id
      and record.outcome = 'success' and record.event in (
        'userAdded', 'userActivated', 'userDeactivated', 'userOffboarded', 'userDeleted', 'userRestored'
      )
  )
  where users.status = 0 and (
    (latest.event = 'userDeactivated' and latest.actor_kind = 'directory'
      and latest.actor_id = users.source_id)
    or (latest.event = 'userAdded' and latest.detail like '%"inactive":true%')
  )`;

/** A token kept only a few of its maker's permissions. An owner, and the command, held them all. */
const widenOwnersTokens = `
  update scim_tokens set permissions = 'all'
  where creator_id is null or creator_id in (select id from users where role_id = 1)`;

export async function leavers(database: Database): Promise<void> {
  const { schema } = database.installation;
  await companyTable(database, 'userRemovals')
    .addColumn('userId', 'text', (column) =>
      column.primaryKey().references('users.id').onDelete('cascade'),
    )
    .addColumn('removedBy', 'text', required)
    .addColumn('removedAt', 'bigint', required)
    .execute();
  await runAll(database, [
    classifyInactivePeople,
    widenOwnersTokens,
    'create index deleted_users on users (company_id, status) where status = 2',
  ]);
  await describeIndexes(database, 'users', { deleted_users: [100, 100, 100] });
  await schema.alterTable('directoryLinks').dropColumn('hasLeft').execute();
  await schema.alterTable('identityLinks').addColumn('authenticatedAt', 'bigint').execute();
}
