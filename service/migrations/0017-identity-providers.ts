import { companyTable, required, type Database } from '#service/platform/core';

export async function identityProviders(database: Database): Promise<void> {
  await companyTable(database, 'domains')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('name', 'text', required)
    .addColumn('token', 'text', required)
    .addColumn('provenName', 'text', (column) => column.unique())
    .addColumn('provenAt', 'bigint')
    .addUniqueConstraint('domainsName', ['companyId', 'name'])
    .execute();

  await companyTable(database, 'identityProviders')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('provider', 'text', required)
    .addColumn('sealedSecret', 'text')
    .execute();

  await companyTable(database, 'identityLinks')
    .addColumn('userId', 'text', (column) => column.notNull().references('users.id'))
    .addColumn('providerId', 'text', (column) =>
      column.notNull().references('identityProviders.id'),
    )
    .addColumn('subject', 'text', required)
    .addColumn('address', 'text', required)
    .addColumn('linkedAt', 'bigint', required)
    .addColumn('lastUsedAt', 'bigint', required)
    .addPrimaryKeyConstraint('identityLinksKey', ['userId', 'providerId'])
    .addUniqueConstraint('identityLinksSubject', ['providerId', 'subject'])
    .execute();

  await companyTable(database, 'providerTrips')
    .addColumn('stateHash', 'text', (column) => column.primaryKey())
    .addColumn('providerId', 'text', required)
    .addColumn('purpose', 'text', required)
    .addColumn('sessionId', 'text')
    .addColumn('needsFresh', 'integer', required)
    .addColumn('nonce', 'text', required)
    .addColumn('sealedVerifier', 'text', required)
    .addColumn('codeChallenge', 'text', required)
    .addColumn('returnPort', 'integer')
    .addColumn('codeHash', 'text', (column) => column.unique())
    .addColumn('outcome', 'text')
    .addColumn('begunAt', 'bigint', required)
    .addColumn('expiresAt', 'bigint', required)
    .execute();
}
