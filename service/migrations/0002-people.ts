import {
  companyTable,
  countingKey,
  createSearchIndex,
  describeIndexes,
  required,
  sortableText,
  type Database,
} from '#service/platform/core';

export async function people(database: Database): Promise<void> {
  const { schema } = database.installation;

  await companyTable(database, 'users')
    .addColumn('position', countingKey(database))
    .addColumn('id', 'text', (column) => column.notNull().unique())
    .addColumn('userName', 'text', required)
    .addColumn('userNameKey', sortableText(database))
    .addColumn('firstName', 'text', required)
    .addColumn('lastName', 'text', required)
    .addColumn('email', 'text')
    .addColumn('emailKey', 'text')
    .addColumn('mobile', 'text')
    .addColumn('employeeNumber', 'text')
    .addColumn('department', 'text')
    .addColumn('aliases', 'text', required)
    .addColumn('language', 'text')
    .addColumn('roleId', 'integer', required)
    .addColumn('status', 'integer', required)
    .addColumn('failedAttempts', 'integer', required)
    .addColumn('failedCodes', 'integer', required)
    .addColumn('lockedUntil', 'bigint')
    .addColumn('lockReason', 'text')
    .addColumn('deletedAt', 'bigint')
    .addColumn('formerStatus', 'integer')
    .addColumn('isSample', 'integer', required)
    .addColumn('sortKey', sortableText(database), required)
    .addColumn('searchText', 'text', required)
    .addColumn('createdAt', 'bigint', required)
    .addForeignKeyConstraint('usersRole', ['companyId', 'roleId'], 'roles', ['companyId', 'id'])
    .execute();
  await schema
    .createIndex('usersByUserName')
    .on('users')
    .columns(['companyId', 'userNameKey'])
    .unique()
    .execute();
  await schema
    .createIndex('usersByEmail')
    .on('users')
    .columns(['emailKey', 'companyId'])
    .unique()
    .execute();
  // Holds the search text too, so that a short search never has to visit the rows.
  await schema
    .createIndex('usersByName')
    .on('users')
    .columns(['companyId', 'sortKey', 'position', 'status', 'searchText'])
    .execute();
  await schema
    .createIndex('usersByAge')
    .on('users')
    .columns(['companyId', 'createdAt', 'position', 'status'])
    .execute();
  await schema
    .createIndex('usersByRole')
    .on('users')
    .columns(['companyId', 'roleId', 'status'])
    .execute();
  for (const [name, column] of [
    ['usersByLock', 'lockedUntil'],
    ['usersByDeletion', 'deletedAt'],
  ] as const) {
    await schema
      .createIndex(name)
      .on('users')
      .columns(['companyId', column])
      .where(column, 'is not', null)
      .execute();
  }
  await createSearchIndex(database, 'users');
  await describeIndexes(database, 'users', {
    users_by_user_name: [100_000, 1],
    users_by_name: [100_000, 1, 1, 1, 1],
    users_by_age: [100_000, 10, 1, 1],
    users_by_role: [100_000, 200, 200],
    users_by_lock: [200, 1],
    users_by_deletion: [200, 1],
  });

  await companyTable(database, 'userAliases')
    .addColumn('aliasKey', 'text', required)
    .addColumn('userId', 'text', (column) => column.notNull().references('users.id'))
    .addPrimaryKeyConstraint('userAliasesKey', ['companyId', 'aliasKey'])
    .execute();
  await schema.createIndex('userAliasesByUser').on('userAliases').column('userId').execute();

  await companyTable(database, 'knownSecrets')
    .addColumn('userId', 'text', (column) => column.notNull().references('users.id'))
    .addColumn('factor', 'text', required)
    .addColumn('sealedHash', 'text', required)
    .addColumn('setAt', 'bigint', required)
    .addColumn('temporaryUntil', 'bigint')
    .addPrimaryKeyConstraint('knownSecretsKey', ['userId', 'factor'])
    .execute();
}
