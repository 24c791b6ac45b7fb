import { companyTable, required, type Database } from '#service/platform/core';

export async function applications(database: Database): Promise<void> {
  const { schema } = database.installation;

  await companyTable(database, 'applications')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('kind', 'text', required)
    .addColumn('status', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('nameKey', 'text', required)
    .addColumn('description', 'text')
    .addColumn('isForEveryone', 'integer', required)
    .addColumn('applicationKey', 'text', (column) => column.notNull().unique())
    .addColumn('secretHash', 'text', required)
    .addColumn('secretEnding', 'text', required)
    .addColumn('secretSetAt', 'bigint', required)
    .addColumn('createdAt', 'bigint', required)
    .addUniqueConstraint('applicationsByName', ['companyId', 'nameKey'])
    .execute();

  for (const [table, assignees] of [
    ['applicationPeople', 'users.id'],
    ['applicationGroups', 'groups.id'],
  ] as const) {
    await companyTable(database, table)
      .addColumn('applicationId', 'text', (column) =>
        column.notNull().references('applications.id').onDelete('cascade'),
      )
      .addColumn('assigneeId', 'text', (column) =>
        column.notNull().references(assignees).onDelete('cascade'),
      )
      .addPrimaryKeyConstraint(`${table}Key`, ['applicationId', 'assigneeId'])
      .execute();
    await schema.createIndex(`${table}ByAssignee`).on(table).column('assigneeId').execute();
  }

  await companyTable(database, 'uses')
    .addColumn('feature', 'text', required)
    .addColumn('usedId', 'text', required)
    .addColumn('usedBy', 'text', required)
    .execute();
  await schema.createIndex('usesByUsed').on('uses').columns(['companyId', 'usedId']).execute();
}
