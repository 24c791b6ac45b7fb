import type { ColumnDefinitionBuilder } from 'kysely';
import { companyTable, required, type Database } from '#service/platform/core';

const key = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.primaryKey();
const user = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder =>
  column.notNull().references('users.id');
const oneForEachUser = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder =>
  key(user(column));

export async function secondFactors(database: Database): Promise<void> {
  await companyTable(database, 'securityAlerts')
    .addColumn('id', 'text', key)
    .addColumn('kind', 'text', required)
    .addColumn('userId', 'text', user)
    .addColumn('askedBy', 'text')
    .addColumn('address', 'text', required)
    .addColumn('raisedAt', 'bigint', required)
    .addColumn('resolvedAt', 'bigint')
    .addColumn('resolvedBy', 'text')
    .addColumn('note', 'text')
    .execute();

  await companyTable(database, 'provenAddresses')
    .addColumn('userId', 'text', user)
    .addColumn('kind', 'text', required)
    .addColumn('address', 'text', required)
    .addColumn('provenAt', 'bigint', required)
    .addPrimaryKeyConstraint('provenAddressesKey', ['userId', 'kind'])
    .execute();

  await companyTable(database, 'phones')
    .addColumn('id', 'text', key)
    .addColumn('userId', 'text', user)
    .addColumn('kind', 'text', required)
    .addColumn('platform', 'text', required)
    .addColumn('sealedKey', 'text', required)
    .addColumn('lastStep', 'bigint', required)
    .addColumn('enrolledAt', 'bigint')
    .addColumn('lastUsedAt', 'bigint')
    .execute();

  await companyTable(database, 'phoneEnrolments')
    .addColumn('userId', 'text', oneForEachUser)
    .addColumn('codeHash', 'text', (column) => column.notNull().unique())
    .addColumn('state', 'text', required)
    .addColumn('sealedSeed', 'text', required)
    .addColumn('mobile', 'text')
    .addColumn('channel', 'text')
    .addColumn('expiresAt', 'bigint', required)
    .execute();

  await companyTable(database, 'passkeys')
    .addColumn('id', 'text', key)
    .addColumn('userId', 'text', user)
    .addColumn('name', 'text', required)
    .addColumn('credentialId', 'text', required)
    .addColumn('sealedKey', 'text', required)
    .addColumn('counter', 'bigint', required)
    .addColumn('transports', 'text', required)
    .addColumn('isSynced', 'integer', required)
    .addColumn('enrolledAt', 'bigint', required)
    .addColumn('lastUsedAt', 'bigint')
    .addUniqueConstraint('passkeysByCredential', ['companyId', 'credentialId'])
    .execute();

  await companyTable(database, 'passkeyRefusals')
    .addColumn('userId', 'text', oneForEachUser)
    .execute();

  await companyTable(database, 'passkeyCeremonies')
    .addColumn('ticketHash', 'text', key)
    .addColumn('kind', 'text', required)
    .addColumn('userId', 'text', (column) => column.references('users.id'))
    .addColumn('needsUnlocking', 'integer', required)
    .addColumn('challenge', 'text', required)
    .addColumn('codeChallenge', 'text', required)
    .addColumn('returnPort', 'integer')
    .addColumn('codeHash', 'text', (column) => column.unique())
    .addColumn('result', 'text')
    .addColumn('expiresAt', 'bigint', required)
    .execute();

  await companyTable(database, 'fallbackCodes')
    .addColumn('digest', 'text', key)
    .addColumn('userId', 'text', user)
    .addColumn('factor', 'text', required)
    .addColumn('expiresAt', 'bigint', required)
    .execute();

  await companyTable(database, 'rescues')
    .addColumn('userId', 'text', oneForEachUser)
    .addColumn('expiresAt', 'bigint', required)
    .execute();

  await companyTable(database, 'links')
    .addColumn('codeHash', 'text', key)
    .addColumn('userId', 'text', user)
    .addColumn('kind', 'text', required)
    .addColumn('address', 'text', required)
    .addColumn('expiresAt', 'bigint', required)
    .execute();

  for (const table of ['securityAlerts', 'phones', 'passkeys', 'fallbackCodes', 'links']) {
    await database.installation.schema
      .createIndex(`${table}ByUser`)
      .on(table)
      .columns(['companyId', 'userId'])
      .execute();
  }
}
