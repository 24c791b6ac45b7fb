import type { ColumnDefinitionBuilder } from 'kysely';
import { companyTable, required, type Database } from '#service/platform/core';

const key = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.primaryKey();

export async function directories(database: Database): Promise<void> {
  const { schema } = database.installation;
  const ofDirectory = (name: string) =>
    companyTable(database, name).addColumn('directoryId', 'text', (column) =>
      column.notNull().references('directories.id'),
    );

  await schema.alterTable('users').addColumn('sourceId', 'text').execute();
  await companyTable(database, 'userSources')
    .addColumn('id', 'text', key)
    .addColumn('source', 'text', required)
    .execute();

  await companyTable(database, 'directories')
    .addColumn('id', 'text', key)
    .addColumn('type', 'integer', required)
    .addColumn('settings', 'text', required)
    .addColumn('sealedSecret', 'text', required)
    .addColumn('nextRunAt', 'bigint')
    .execute();

  await ofDirectory('directoryMemos')
    .addColumn('sealedMemo', 'text', required)
    .addPrimaryKeyConstraint('directoryMemosKey', ['directoryId'])
    .execute();

  await ofDirectory('directoryLinks')
    .addColumn('userId', 'text', (column) => column.primaryKey().references('users.id'))
    .addColumn('externalId', 'text', required)
    .addColumn('seen', 'text', required)
    .addColumn('mappedRoleId', 'integer')
    .addColumn('hasLeft', 'integer', required)
    .addUniqueConstraint('directoryLinksOnce', ['directoryId', 'externalId'])
    .execute();

  await ofDirectory('directoryGroups')
    .addColumn('externalId', 'text', required)
    .addColumn('groupId', 'text', required)
    .addPrimaryKeyConstraint('directoryGroupsKey', ['directoryId', 'externalId'])
    .execute();

  await ofDirectory('directoryRuns')
    .addColumn('id', 'text', key)
    .addColumn('number', 'integer', required)
    .addColumn('kind', 'text', required)
    .addColumn('status', 'integer', required)
    .addColumn('startedBy', 'text', required)
    .addColumn('startedAt', 'bigint', required)
    .addColumn('endedAt', 'bigint')
    .addColumn('summary', 'text', required)
    .addColumn('sealedDetails', 'text')
    .addUniqueConstraint('directoryRunsInOrder', ['directoryId', 'number'])
    .execute();

  await ofDirectory('workstations')
    .addColumn('id', 'text', key)
    .addColumn('externalId', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('dnsName', 'text')
    .addColumn('system', 'text')
    .addColumn('isActive', 'integer', required)
    .addUniqueConstraint('workstationsOnce', ['directoryId', 'externalId'])
    .execute();
}
