import {
  companyTable,
  countingKey,
  createSearchIndex,
  required,
  sortableText,
  type Database,
} from '../core/index.ts';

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
    .addColumn('roleId', 'integer', required)
    .addColumn('status', 'integer', required)
    .addColumn('failedAttempts', 'integer', required)
    .addColumn('lockedUntil', 'bigint')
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
    .columns(['companyId', 'sortKey', 'position', 'searchText'])
    .execute();
  await schema
    .createIndex('usersByAge')
    .on('users')
    .columns(['companyId', 'createdAt', 'position'])
    .execute();
  await createSearchIndex(database, 'users');

  await companyTable(database, 'knownSecrets')
    .addColumn('userId', 'text', (column) => column.notNull().references('users.id'))
    .addColumn('factor', 'text', required)
    .addColumn('sealedHash', 'text', required)
    .addColumn('setAt', 'bigint', required)
    .addPrimaryKeyConstraint('knownSecretsKey', ['userId', 'factor'])
    .execute();
}
