import { companyTable, required, type Database } from '#service/platform/core';

export async function catalogue(database: Database): Promise<void> {
  const { schema } = database.installation;

  await companyTable(database, 'applicationCategories')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('name', 'text', required)
    .addColumn('nameKey', 'text', required)
    .addUniqueConstraint('applicationCategoriesByName', ['companyId', 'nameKey'])
    .execute();

  await schema
    .alterTable('applications')
    .addColumn('categoryId', 'text', (column) =>
      column.references('applicationCategories.id').onDelete('set null'),
    )
    .execute();
  await schema
    .alterTable('applications')
    .addColumn('settings', 'text', (column) => column.notNull().defaultTo('{}'))
    .execute();
  await schema.alterTable('applications').addColumn('iconDigest', 'text').execute();

  await companyTable(database, 'applicationIcons')
    .addColumn('applicationId', 'text', (column) =>
      column.primaryKey().references('applications.id').onDelete('cascade'),
    )
    .addColumn('icon', 'text', required)
    .execute();
}
