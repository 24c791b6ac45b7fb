import { companyTable, required, type Database } from '#service/platform/core';

export async function access(database: Database): Promise<void> {
  const { schema } = database.installation;

  await companyTable(database, 'stations')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('publicKey', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('platform', 'text', required)
    .addColumn('status', 'text', required)
    .addColumn('registeredBy', 'text', required)
    .addColumn('registeredAt', 'bigint', required)
    .addUniqueConstraint('stationsByKey', ['companyId', 'publicKey'])
    .execute();

  await companyTable(database, 'stationNonces')
    .addColumn('nonce', 'text', (column) => column.primaryKey())
    .addColumn('expiresAt', 'bigint', required)
    .execute();

  await companyTable(database, 'flows')
    .addColumn('idHash', 'text', (column) => column.primaryKey())
    .addColumn('kind', 'text', required)
    .addColumn('state', 'text', required)
    .addColumn('userId', 'text', (column) => column.notNull().references('users.id'))
    .addColumn('factors', 'text', required)
    .addColumn('startedBy', 'text', required)
    .addColumn('expiresAt', 'bigint', required)
    .execute();

  await companyTable(database, 'sessions')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('userId', 'text', (column) => column.notNull().references('users.id'))
    .addColumn('stationKey', 'text')
    .addColumn('startedAt', 'bigint', required)
    .addColumn('activeAt', 'bigint', required)
    .addColumn('confirmedAt', 'bigint')
    .addColumn('expiresAt', 'bigint', required)
    .execute();
  await schema
    .createIndex('sessionsByUser')
    .on('sessions')
    .columns(['companyId', 'userId'])
    .execute();

  await companyTable(database, 'sessionTokens')
    .addColumn('hash', 'text', (column) => column.primaryKey())
    .addColumn('sessionId', 'text', (column) =>
      column.notNull().references('sessions.id').onDelete('cascade'),
    )
    .addColumn('expiresAt', 'bigint', required)
    .addColumn('usedAt', 'bigint')
    .execute();
  await schema
    .createIndex('sessionTokensBySession')
    .on('sessionTokens')
    .column('sessionId')
    .execute();

  await companyTable(database, 'apiKeys')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('hash', 'text', (column) => column.notNull().unique())
    .addColumn('name', 'text', required)
    .addColumn('roleId', 'integer', required)
    .addColumn('ending', 'text', required)
    .addColumn('createdBy', 'text', required)
    .addColumn('creatorId', 'text')
    .addColumn('createdAt', 'bigint', required)
    .addColumn('lastUsedAt', 'bigint')
    .addColumn('revokedAt', 'bigint')
    .addForeignKeyConstraint('apiKeysRole', ['companyId', 'roleId'], 'roles', ['companyId', 'id'])
    .execute();
}
