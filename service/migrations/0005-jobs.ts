import { bytes, companyTable, required, type Database } from '#service/platform/core';

export async function jobs(database: Database): Promise<void> {
  const { schema } = database.installation;

  await companyTable(database, 'jobs')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('kind', 'text', required)
    .addColumn('state', 'text', required)
    .addColumn('actorKind', 'text', required)
    .addColumn('actorId', 'text', required)
    .addColumn('actorName', 'text', required)
    .addColumn('station', 'text')
    .addColumn('sealedInput', 'text', required)
    .addColumn('sealedReport', 'text')
    .addColumn('done', 'bigint', required)
    .addColumn('total', 'bigint')
    .addColumn('failure', 'text')
    .addColumn('claim', 'text')
    .addColumn('claimedUntil', 'bigint', required)
    .addColumn('starts', 'integer', required)
    .addColumn('startedAt', 'bigint', required)
    .execute();
  await schema.createIndex('jobsByState').on('jobs').columns(['state', 'startedAt']).execute();

  await companyTable(database, 'files')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('ownerId', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('direction', 'text', required)
    .addColumn('size', 'bigint', required)
    .addColumn('wholeSize', 'bigint')
    .addColumn('createdAt', 'bigint', required)
    .execute();

  await companyTable(database, 'fileParts')
    .addColumn('fileId', 'text', (column) =>
      column.notNull().references('files.id').onDelete('cascade'),
    )
    .addColumn('start', 'bigint', required)
    .addColumn('sealed', bytes(database), required)
    .addPrimaryKeyConstraint('filePartsKey', ['fileId', 'start'])
    .execute();
}
