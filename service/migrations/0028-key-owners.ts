import { companyTable, required, type Database } from '#service/platform/core';

/** A key can pass from its maker to someone else. Scheduled tasks keep their failures. */
export async function keyOwners(database: Database): Promise<void> {
  const { schema } = database.installation;
  await schema.alterTable('apiKeys').renameColumn('creatorId', 'ownerId').execute();
  await schema.alterTable('apiKeys').addColumn('alsoKnownTo', 'text').execute();

  await companyTable(database, 'taskFailures')
    .addColumn('task', 'text', required)
    .addColumn('since', 'bigint', required)
    .addColumn('failedAt', 'bigint', required)
    .addColumn('cause', 'text', required)
    .addColumn('detail', 'text')
    .addPrimaryKeyConstraint('taskFailuresKey', ['companyId', 'task'])
    .execute();
}
