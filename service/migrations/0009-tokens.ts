import {
  companyTable,
  describeIndexes,
  required,
  sortableText,
  type Database,
} from '#service/platform/core';

export async function tokens(database: Database): Promise<void> {
  const { schema } = database.installation;

  await companyTable(database, 'hardwareTokens')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('serial', 'text', required)
    .addColumn('serialKey', sortableText(database), required)
    .addColumn('type', 'text', required)
    .addColumn('algorithm', 'text')
    .addColumn('digits', 'integer')
    .addColumn('period', 'integer')
    .addColumn('counter', 'bigint', required)
    .addColumn('drift', 'integer', required)
    .addColumn('sealedSecret', 'text')
    .addColumn('secretDigest', 'text', required)
    .addColumn('publicId', 'text')
    .addColumn('manufacturer', 'text')
    .addColumn('model', 'text')
    .addColumn('state', 'text', required)
    .addColumn('userId', 'text', (column) => column.references('users.id'))
    .addColumn('activatedAt', 'bigint')
    .addColumn('lastUsedAt', 'bigint')
    .addColumn('addedAt', 'bigint', required)
    .addColumn('searchText', 'text', required)
    .execute();

  const index = (name: string, column: string) =>
    schema.createIndex(name).on('hardwareTokens').columns(['companyId', column]);
  await index('hardwareTokensBySerial', 'serialKey').unique().execute();
  await index('hardwareTokensByUser', 'userId').execute();
  await describeIndexes(database, 'hardware_tokens', {
    hardware_tokens_by_serial: [10_000, 1],
    hardware_tokens_by_user: [10_000, 1],
  });
}
