import type { ColumnDefinitionBuilder } from 'kysely';
import { companyTable, required, type Database } from '#service/platform/core';

const key = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.primaryKey();
const user = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder =>
  column.notNull().references('users.id');

export async function epcs(database: Database): Promise<void> {
  const { schema } = database.installation;
  await schema.alterTable('users').addColumn('duties', 'text').execute();
  await schema.alterTable('prompts').addColumn('deviceId', 'text').execute();

  await companyTable(database, 'epcsSettings')
    .addColumn('settings', 'text', required)
    .addPrimaryKeyConstraint('epcsSettingsKey', ['companyId'])
    .execute();

  await companyTable(database, 'prescribers')
    .addColumn('userId', 'text', (column) => key(user(column)))
    .addColumn('details', 'text', required)
    .addColumn('record', 'text', required)
    .addColumn('version', 'integer', required)
    .addColumn('listId', 'text')
    .addColumn('grantedAt', 'bigint')
    .addColumn('suspendedFor', 'text')
    .addColumn('lastCheckAt', 'bigint')
    .addColumn('warned', 'text', required)
    .addColumn('emrKey', 'text')
    .execute();
  await schema
    .createIndex('prescribersByEmrId')
    .on('prescribers')
    .columns(['companyId', 'emrKey'])
    .execute();

  await companyTable(database, 'approvalLists')
    .addColumn('id', 'text', key)
    .addColumn('state', 'text', required)
    .addColumn('userIds', 'text', required)
    .addColumn('signatures', 'text', required)
    .addColumn('begunAt', 'bigint', required)
    .execute();

  await companyTable(database, 'suspensions')
    .addColumn('id', 'text', key)
    .addColumn('userId', 'text', user)
    .addColumn('reason', 'text', required)
    .addColumn('note', 'text')
    .addColumn('made', 'text', required)
    .addColumn('countersigned', 'text')
    .addColumn('madeAt', 'bigint', required)
    .execute();

  await companyTable(database, 'lineSkips')
    .addColumn('userId', 'text', user)
    .addColumn('step', 'text', required)
    .addColumn('endsAt', 'bigint')
    .addPrimaryKeyConstraint('lineSkipsKey', ['userId', 'step'])
    .execute();

  await companyTable(database, 'lineDesks')
    .addColumn('sessionId', 'text', key)
    .addColumn('userId', 'text', user)
    .addColumn('operator', 'text', required)
    .addColumn('station', 'text', required)
    .addColumn('turnHash', 'text')
    .addColumn('turnEndsAt', 'bigint')
    .addColumn('expiresAt', 'bigint', required)
    .execute();

  await companyTable(database, 'dailyAnalyses')
    .addColumn('day', 'text', required)
    .addColumn('counts', 'text', required)
    .addColumn('dueOn', 'text')
    .addColumn('signOff', 'text')
    .addPrimaryKeyConstraint('dailyAnalysesKey', ['companyId', 'day'])
    .execute();
}
