import type { ColumnDefinitionBuilder } from 'kysely';
import {
  companyTable,
  countingKey,
  describeIndexes,
  required,
  type Database,
} from '#service/platform/core';

const partOf = (owner: string) => (column: ColumnDefinitionBuilder) =>
  column.references(owner).onDelete('cascade');
const keyFrom = (owner: string) => (column: ColumnDefinitionBuilder) =>
  partOf(owner)(column).primaryKey();

export async function scim(database: Database): Promise<void> {
  const index = (name: string, table: string, columns: string[]): Promise<void> =>
    database.installation.schema.createIndex(name).on(table).columns(columns).execute();

  await companyTable(database, 'scimTokens')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('name', 'text', required)
    .addColumn('hash', 'text', (column) => column.notNull().unique())
    .addColumn('ending', 'text', required)
    .addColumn('permissions', 'text', required)
    .addColumn('creatorId', 'text')
    .addColumn('createdBy', 'text', required)
    .addColumn('createdAt', 'bigint', required)
    .addColumn('lastUsedAt', 'bigint')
    .addColumn('revokedAt', 'bigint')
    .execute();

  await companyTable(database, 'scimUsers')
    .addColumn('userId', 'text', keyFrom('users.id'))
    .addColumn('externalId', 'text')
    .addColumn('document', 'text', required)
    .addColumn('otherEmails', 'text')
    .addColumn('isRemoved', 'integer', required)
    .addColumn('modifiedAt', 'bigint', required)
    .execute();
  await index('scimUsersByExternalId', 'scimUsers', ['externalId', 'companyId']);
  await index('scimUsersByRemoval', 'scimUsers', ['companyId', 'isRemoved']);
  await describeIndexes(database, 'scim_users', {
    scim_users_by_external_id: [1, 1],
    scim_users_by_removal: [100_000, 1000],
  });

  await companyTable(database, 'scimGroups')
    .addColumn('groupId', 'text', keyFrom('groups.id'))
    .addColumn('externalId', 'text')
    .addColumn('modifiedAt', 'bigint', required)
    .execute();

  await companyTable(database, 'provisioners')
    .addColumn('applicationId', 'text', keyFrom('applications.id'))
    .addColumn('url', 'text', required)
    .addColumn('sealedToken', 'text', required)
    .addColumn('mapping', 'text', required)
    .addColumn('isEnabled', 'integer', required)
    .addColumn('sendsGroups', 'integer', required)
    .addColumn('seenSequence', 'bigint', required)
    .addColumn('dueAt', 'bigint')
    .addColumn('heldUntil', 'bigint', required)
    .addColumn('claim', 'text')
    .addColumn('failedRuns', 'integer', required)
    .addColumn('lastRunAt', 'bigint')
    .addColumn('problem', 'text')
    .execute();

  await companyTable(database, 'provisioned')
    .addColumn('applicationId', 'text', partOf('provisioners.applicationId'))
    .addColumn('localId', 'text', required)
    .addColumn('kind', 'text', required)
    .addColumn('remoteId', 'text')
    .addColumn('isActive', 'integer', required)
    .addColumn('isStale', 'integer', required)
    .addColumn('sent', 'text', required)
    .addPrimaryKeyConstraint('provisionedKey', ['applicationId', 'localId'])
    .execute();
  await index('provisionedByRemoteId', 'provisioned', ['applicationId', 'remoteId']);

  await companyTable(database, 'scimLog')
    .addColumn('position', countingKey(database))
    .addColumn('applicationId', 'text', partOf('applications.id'))
    .addColumn('at', 'bigint', required)
    .addColumn('party', 'text', required)
    .addColumn('action', 'text', required)
    .addColumn('subject', 'text')
    .addColumn('status', 'integer')
    .addColumn('problem', 'text')
    .addColumn('searchText', 'text', required)
    .execute();
  await index('scimLogByApplication', 'scimLog', ['companyId', 'applicationId', 'position']);
  await index('scimLogByTime', 'scimLog', ['companyId', 'at']);
}
