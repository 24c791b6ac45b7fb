import { companyTable, days, required, type Database } from '#service/platform/core';

export async function restores(database: Database): Promise<void> {
  const { installation } = database;
  const { schema } = installation;
  await schema
    .createTable('clockMarks')
    .addColumn('id', 'integer', (column) => column.primaryKey())
    .addColumn('settledAt', 'bigint', required)
    .addColumn('readAt', 'bigint', required)
    .addColumn('jumpedAt', 'bigint')
    .addColumn('needsConfirming', 'integer', required)
    .execute();

  await companyTable(database, 'lastRestores')
    .addColumn('restoredAt', 'bigint', required)
    .addColumn('backupOf', 'bigint', required)
    .addColumn('carriedOver', 'text', required)
    .addPrimaryKeyConstraint('lastRestoresKey', ['companyId'])
    .execute();
  await companyTable(database, 'undoneRows')
    .addColumn('rowKey', 'text', (column) => column.primaryKey())
    .execute();
  await schema.alterTable('companies').addColumn('unreviewedSince', 'bigint').execute();

  const schedules = schema.alterTable('backupSchedules');
  await schedules.addColumn('phrase', 'text').execute();
  await schedules.addColumn('lastCopiedAt', 'bigint').execute();
  await schedules
    .addColumn('isCopiedElsewhere', 'integer', (column) => column.notNull().defaultTo(0))
    .execute();

  // The days that have been analysed so far were those of UTC.
  for (const name of ['startsAt', 'endsAt'])
    await schema
      .alterTable('dailyAnalyses')
      .addColumn(name, 'bigint', (column) => column.notNull().defaultTo(0))
      .execute();
  for (const { day } of await installation
    .selectFrom('dailyAnalyses')
    .select('day')
    .distinct()
    .execute())
    await installation
      .updateTable('dailyAnalyses')
      .set({ startsAt: Date.parse(day), endsAt: Date.parse(day) + days(1) })
      .where('day', '=', day)
      .execute();
}
