import { companyTable, required, type Database } from '#service/platform/core';

export async function signIn(database: Database): Promise<void> {
  const { schema } = database.installation;

  await schema.alterTable('sessions').addColumn('provenAt', 'bigint').execute();
  await schema.alterTable('sessions').addColumn('address', 'text').execute();
  await schema.alterTable('sessions').addColumn('userAgent', 'text').execute();
  await schema
    .alterTable('sessions')
    .addColumn('isHosted', 'integer', (column) => column.notNull().defaultTo(0))
    .execute();

  await companyTable(database, 'addressFailures')
    .addColumn('address', 'text', required)
    .addColumn('failures', 'integer', required)
    .addColumn('since', 'bigint', required)
    .addPrimaryKeyConstraint('addressFailuresKey', ['companyId', 'address'])
    .execute();

  await companyTable(database, 'callerProofs')
    .addColumn('userId', 'text', (column) => column.primaryKey().references('users.id'))
    .addColumn('operatorId', 'text', required)
    .addColumn('expiresAt', 'bigint', required)
    .execute();

  await companyTable(database, 'prompts')
    .addColumn('idHash', 'text', (column) => column.primaryKey())
    .addColumn('userId', 'text', (column) => column.notNull().references('users.id'))
    .addColumn('factor', 'text', required)
    .addColumn('occasionKey', 'text', required)
    .addColumn('purpose', 'text', required)
    .addColumn('askedBy', 'text')
    .addColumn('address', 'text', required)
    .addColumn('sealedSecret', 'text')
    .addColumn('state', 'text', required)
    .addColumn('wrongTries', 'integer', required)
    .addColumn('sentAt', 'bigint', required)
    .addColumn('expiresAt', 'bigint', required)
    .execute();
  await schema
    .createIndex('promptsByUser')
    .on('prompts')
    .columns(['companyId', 'userId', 'sentAt'])
    .execute();
}
