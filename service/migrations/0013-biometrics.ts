import type { ColumnDefinitionBuilder } from 'kysely';
import {
  bytes,
  companyTable,
  makeAppendOnly,
  required,
  type Database,
} from '#service/platform/core';

const key = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.primaryKey();
const user = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder =>
  column.notNull().references('users.id');

/** A record that outlives its person's account, and so copies their names as they were. */
const lastingTable = (database: Database, name: string) =>
  companyTable(database, name)
    .addColumn('id', 'text', key)
    .addColumn('userId', 'text', required)
    .addColumn('fullName', 'text', required)
    .addColumn('userName', 'text', required)
    .addColumn('searchText', 'text', required);

export async function biometrics(database: Database): Promise<void> {
  const { schema } = database.installation;

  await companyTable(database, 'consentDocuments')
    .addColumn('language', 'text', required)
    .addColumn('version', 'integer', required)
    .addColumn('wording', 'text', required)
    .addPrimaryKeyConstraint('consentDocumentsKey', ['companyId', 'language', 'version'])
    .execute();

  await lastingTable(database, 'consents')
    .addColumn('language', 'text', required)
    .addColumn('version', 'integer', required)
    .addColumn('text', 'text', required)
    .addColumn('signature', 'text', required)
    .addColumn('signedAt', 'bigint', required)
    .addColumn('operator', 'text')
    .addColumn('station', 'text', required)
    .addColumn('endedAt', 'bigint')
    .addColumn('endedBecause', 'text')
    .execute();

  await lastingTable(database, 'receipts')
    .addColumn('part', 'text', required)
    .addColumn('engine', 'text', required)
    .addColumn('enrolledAt', 'bigint', required)
    .addColumn('destroyedAt', 'bigint', required)
    .addColumn('destroyedBy', 'text', required)
    .addColumn('reason', 'text', required)
    .execute();
  await makeAppendOnly(database, 'receipts');

  await companyTable(database, 'biometricTemplates')
    .addColumn('userId', 'text', user)
    .addColumn('part', 'text', required)
    .addColumn('engine', 'text', required)
    .addColumn('stationId', 'text', required)
    .addColumn('camera', 'text', required)
    .addColumn('enrolledAt', 'bigint', required)
    .addColumn('usedAt', 'bigint', required)
    .addColumn('sealed', bytes(database), required)
    .addPrimaryKeyConstraint('biometricTemplatesKey', ['userId', 'part'])
    .execute();

  await companyTable(database, 'biometricMisses')
    .addColumn('userId', 'text', user)
    .addColumn('kind', 'text', required)
    .addColumn('misses', 'integer', required)
    .addColumn('pausedUntil', 'bigint')
    .addPrimaryKeyConstraint('biometricMissesKey', ['userId', 'kind'])
    .execute();

  await companyTable(database, 'biometricEnrolments')
    .addColumn('idHash', 'text', key)
    .addColumn('userId', 'text', (column) => user(column).unique())
    .addColumn('part', 'text', required)
    .addColumn('startedBy', 'text', required)
    .addColumn('stationId', 'text', required)
    .addColumn('misses', 'integer', required)
    .addColumn('expiresAt', 'bigint', required)
    .addColumn('engine', 'text')
    .addColumn('camera', 'text')
    .addColumn('sealed', bytes(database))
    .execute();

  await companyTable(database, 'captureChallenges')
    .addColumn('idHash', 'text', key)
    .addColumn('askerHash', 'text', (column) => column.notNull().unique())
    .addColumn('stationId', 'text', required)
    .addColumn('plan', 'text', required)
    .addColumn('expiresAt', 'bigint', required)
    .execute();

  await companyTable(database, 'captureStations')
    .addColumn('stationId', 'text', (column) => key(column).references('stations.id'))
    .addColumn('isAllowed', 'integer')
    .addColumn('camera', 'text')
    .addColumn('lastCaptureAt', 'bigint')
    .execute();

  for (const table of ['consents', 'receipts'])
    await schema.createIndex(`${table}ByUser`).on(table).columns(['companyId', 'userId']).execute();
  await schema.createIndex('stationsByPublicKey').on('stations').column('publicKey').execute();
  await schema
    .createIndex('promptsByEnd')
    .on('prompts')
    .columns(['companyId', 'expiresAt'])
    .execute();

  await schema.alterTable('prompts').addColumn('applicationId', 'text').execute();
  await schema
    .alterTable('phoneEnrolments')
    .addColumn('needsFace', 'integer', (column) => column.notNull().defaultTo(0))
    .execute();
}
