import { companyTable, required, type Database } from '#service/platform/core';

export async function accounts(database: Database): Promise<void> {
  const { schema } = database.installation;
  const companies = schema.alterTable('companies');
  await companies
    .addColumn('status', 'text', (column) => column.notNull().defaultTo('active'))
    .execute();
  await companies.addColumn('deletedAt', 'bigint').execute();
  await companies.addColumn('allowsSignUp', 'integer').execute();
  for (const name of ['formerStatus', 'mspId', 'customHost', 'awaitedOwnerId'])
    await companies.addColumn(name, 'text').execute();
  await schema
    .createIndex('companiesByCustomHost')
    .on('companies')
    .column('customHost')
    .unique()
    .execute();

  await companyTable(database, 'switches')
    .addColumn('tokenHash', 'text', (column) =>
      column.primaryKey().references('sessionTokens.hash').onDelete('cascade'),
    )
    .addColumn('sessionId', 'text', (column) => column.notNull().unique())
    .addColumn('customerId', 'text', required)
    .execute();

  await companyTable(database, 'signUps')
    .addColumn('codeHash', 'text', (column) => column.primaryKey())
    .addColumn('email', 'text', required)
    .addColumn('emailKey', 'text', required)
    .addColumn('network', 'text', required)
    .addColumn('askedAt', 'bigint', required)
    .addColumn('usedAt', 'bigint')
    .execute();
}
