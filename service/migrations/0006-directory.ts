import { companyTable, required, type Database } from '#service/platform/core';

export async function directory(database: Database): Promise<void> {
  const { schema } = database.installation;

  await companyTable(database, 'groups')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('name', 'text', required)
    .addColumn('nameKey', 'text', required)
    .addColumn('description', 'text')
    .addColumn('createdAt', 'bigint', required)
    .addUniqueConstraint('groupsByName', ['companyId', 'nameKey'])
    .execute();

  await companyTable(database, 'groupMembers')
    .addColumn('groupId', 'text', (column) =>
      column.notNull().references('groups.id').onDelete('cascade'),
    )
    .addColumn('userId', 'text', (column) => column.notNull().references('users.id'))
    .addPrimaryKeyConstraint('groupMembersKey', ['groupId', 'userId'])
    .execute();
  await schema.createIndex('groupMembersByUser').on('groupMembers').column('userId').execute();

  await companyTable(database, 'brandings')
    .addColumn('versionId', 'integer', required)
    .addColumn('branding', 'text', required)
    .addPrimaryKeyConstraint('brandingsKey', ['companyId'])
    .execute();

  await companyTable(database, 'notificationMarks')
    .addColumn('userId', 'text', (column) => column.primaryKey().references('users.id'))
    .addColumn('readUpTo', 'bigint', required)
    .execute();
}
