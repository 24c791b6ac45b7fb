import { companyTable, required, type Database } from '../core/index.ts';

export async function directories(database: Database): Promise<void> {
  await database.installation.schema.alterTable('users').addColumn('sourceId', 'text').execute();
  await companyTable(database, 'userSources')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('source', 'text', required)
    .execute();
}
