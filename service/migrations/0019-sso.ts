import { companyTable, required, type Database } from '#service/platform/core';

export async function sso(database: Database): Promise<void> {
  const { schema } = database.installation;
  const sessions = schema.alterTable('sessions');
  await sessions.addColumn('factors', 'text', (column) => column.notNull().defaultTo('')).execute();
  await sessions
    .addColumn('opensLanyard', 'integer', (column) => column.notNull().defaultTo(1))
    .execute();
  await sessions.addColumn('parentId', 'text').execute();
  await sessions.addColumn('actingForId', 'text').execute();
  await sessions
    .addColumn('applicationId', 'text', (column) =>
      column.references('applications.id').onDelete('cascade'),
    )
    .execute();
  await schema.createIndex('sessionsByParent').on('sessions').column('parentId').execute();

  await companyTable(database, 'signingKeys')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('use', 'text', required)
    .addColumn('state', 'text', required)
    .addColumn('sealedKey', 'text', required)
    .addColumn('certificate', 'text')
    .addColumn('createdAt', 'bigint', required)
    .addColumn('expiresAt', 'bigint')
    .addColumn('retiredAt', 'bigint')
    .addUniqueConstraint('signingKeysByState', ['companyId', 'use', 'state'])
    .execute();

  await companyTable(database, 'signOns')
    .addColumn('ticketHash', 'text', (column) => column.primaryKey())
    .addColumn('applicationId', 'text', (column) =>
      column.references('applications.id').onDelete('cascade'),
    )
    .addColumn('errand', 'text', required)
    .addColumn('notBefore', 'bigint', required)
    .addColumn('sessionId', 'text')
    .addColumn('actingForId', 'text')
    .addColumn('codeHash', 'text', (column) => column.unique())
    .addColumn('expiresAt', 'bigint', required)
    .execute();

  await companyTable(database, 'oidcRecords')
    .addColumn('idHash', 'text', (column) => column.primaryKey())
    .addColumn('sessionId', 'text', (column) =>
      column.references('sessions.id').onDelete('cascade'),
    )
    .addColumn('payload', 'text', required)
    .addColumn('consumedAt', 'bigint')
    .addColumn('expiresAt', 'bigint', required)
    .execute();
  await schema.createIndex('oidcRecordsBySession').on('oidcRecords').column('sessionId').execute();

  await companyTable(database, 'applicationSignIns')
    .addColumn('applicationId', 'text', (column) =>
      column.notNull().references('applications.id').onDelete('cascade'),
    )
    .addColumn('hour', 'bigint', required)
    .addColumn('count', 'integer', required)
    .addPrimaryKeyConstraint('applicationSignInsKey', ['applicationId', 'hour'])
    .execute();

  await companyTable(database, 'ldapEndpoints')
    .addColumn('isOn', 'integer', required)
    .addColumn('port', 'integer', required)
    .addColumn('hostName', 'text', required)
    .addColumn('sealedKey', 'text', required)
    .addColumn('certificate', 'text', required)
    .addPrimaryKeyConstraint('ldapEndpointsKey', ['companyId'])
    .execute();
}
