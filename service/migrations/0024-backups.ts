import { companyTable, required, type Database } from '#service/platform/core';

export async function backups(database: Database): Promise<void> {
  await companyTable(database, 'backupSchedules')
    .addColumn('everyHours', 'integer', required)
    .addColumn('keep', 'integer', required)
    .addColumn('folder', 'text')
    .addColumn('sealedPassword', 'text', required)
    .addColumn('lastMadeAt', 'bigint')
    .addColumn('lastFailure', 'text')
    .addPrimaryKeyConstraint('backupSchedulesKey', ['companyId'])
    .execute();
}
