import type { ColumnDefinitionBuilder } from 'kysely';
import { companyTable, required, type Database } from '#service/platform/core';

const mayBelongTo = (owner: string) => (column: ColumnDefinitionBuilder) =>
  column.references(owner).onDelete('cascade');

const belongsTo = (owner: string) => (column: ColumnDefinitionBuilder) =>
  mayBelongTo(owner)(column.notNull());

export async function launcher(database: Database): Promise<void> {
  await companyTable(database, 'delegations')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('userId', 'text', belongsTo('users.id'))
    .addColumn('delegateId', 'text', mayBelongTo('users.id'))
    .addColumn('groupId', 'text', mayBelongTo('groups.id'))
    .addColumn('startsAt', 'bigint', required)
    .addColumn('endsAt', 'bigint', required)
    .addColumn('reason', 'text')
    .addColumn('arrangedBy', 'text')
    .execute();

  await companyTable(database, 'delegationApplications')
    .addColumn('delegationId', 'text', belongsTo('delegations.id'))
    .addColumn('applicationId', 'text', belongsTo('applications.id'))
    .addPrimaryKeyConstraint('delegationApplicationsKey', ['delegationId', 'applicationId'])
    .execute();

  await companyTable(database, 'delegationPeople')
    .addColumn('delegationId', 'text', belongsTo('delegations.id'))
    .addColumn('userId', 'text', belongsTo('users.id'))
    .addPrimaryKeyConstraint('delegationPeopleKey', ['delegationId', 'userId'])
    .execute();

  await companyTable(database, 'ownApplications')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('userId', 'text', belongsTo('users.id'))
    .addColumn('name', 'text', required)
    .addColumn('settings', 'text', required)
    .execute();

  await companyTable(database, 'storedCredentials')
    .addColumn('userId', 'text', belongsTo('users.id'))
    .addColumn('targetId', 'text', required)
    .addColumn('applicationId', 'text', mayBelongTo('applications.id'))
    .addColumn('origin', 'text', required)
    .addColumn('sealed', 'text', required)
    .addColumn('isWithheld', 'integer', required)
    .addColumn('trustedFactors', 'text', required)
    .addPrimaryKeyConstraint('storedCredentialsKey', ['userId', 'targetId'])
    .execute();

  const { schema } = database.installation;
  for (const table of ['delegations', 'delegationPeople', 'ownApplications'])
    await schema.createIndex(`${table}ByUser`).on(table).column('userId').execute();
}
