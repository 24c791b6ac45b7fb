import { companyTable, required, type Database } from '#service/platform/core';

export async function badges(database: Database): Promise<void> {
  const { schema } = database.installation;

  await companyTable(database, 'badges')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('userId', 'text', (column) => column.notNull().references('users.id'))
    .addColumn('claim', 'text', (column) => column.unique())
    .addColumn('sealedCard', 'text', required)
    .addColumn('sourceType', 'text', required)
    .addColumn('status', 'text', required)
    .addColumn('enrolledAt', 'bigint', required)
    .addColumn('expiresAt', 'bigint')
    .execute();
  await schema.createIndex('badgesByUser').on('badges').columns(['companyId', 'userId']).execute();

  await companyTable(database, 'badgeForms')
    .addColumn('digest', 'text', required)
    .addColumn('badgeId', 'text', (column) =>
      column.notNull().references('badges.id').onDelete('cascade'),
    )
    .addColumn('isWhole', 'integer', required)
    .addPrimaryKeyConstraint('badgeFormsKey', ['digest', 'badgeId'])
    .execute();
  await schema.createIndex('badgeFormsByBadge').on('badgeForms').column('badgeId').execute();

  await companyTable(database, 'badgeLayouts')
    .addColumn('name', 'text', required)
    .addColumn('layout', 'text', required)
    .addPrimaryKeyConstraint('badgeLayoutsKey', ['companyId', 'name'])
    .execute();
}
