import { bytes, companyTable, required, type Database } from '#service/platform/core';

export async function policies(database: Database): Promise<void> {
  await companyTable(database, 'rulebooks')
    .addColumn('revision', 'text', required)
    .addColumn('rulebook', 'text', required)
    .addPrimaryKeyConstraint('rulebooksKey', ['companyId'])
    .execute();

  await companyTable(database, 'countryFileParts')
    .addColumn('fileId', 'text', required)
    .addColumn('start', 'integer', required)
    .addColumn('content', bytes(database), required)
    .addPrimaryKeyConstraint('countryFilePartsKey', ['companyId', 'fileId', 'start'])
    .execute();
}
