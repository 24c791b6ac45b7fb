import { companyTable, required, runAll, type Database } from '#service/platform/core';

export async function operations(database: Database): Promise<void> {
  const { schema } = database.installation;

  await schema
    .createTable('instances')
    .addColumn('name', 'text', (column) => column.primaryKey())
    .addColumn('version', 'text', required)
    .addColumn('startedAt', 'bigint', required)
    .addColumn('seenAt', 'bigint', required)
    .execute();

  await schema
    .createTable('rateCounts')
    .addColumn('key', 'text', (column) => column.primaryKey())
    .addColumn('calls', 'integer', required)
    .addColumn('endsAt', 'bigint', required)
    .execute();
  // A count lasts a minute, and is not worth a wait for the disk at every call.
  if (database.engine === 'postgres')
    await runAll(database, ['alter table rate_counts set unlogged']);

  await companyTable(database, 'sharedDesks')
    .addColumn('isOn', 'integer', required)
    .addColumn('port', 'integer', required)
    .addColumn('sealedKey', 'text', required)
    .addColumn('certificate', 'text', required)
    .addPrimaryKeyConstraint('sharedDesksKey', ['companyId'])
    .execute();
}
