import type { ColumnDefinitionBuilder } from 'kysely';
import { companyTable, required, sortableText, type Database } from '#service/platform/core';

type Column = ColumnDefinitionBuilder;

const key = (column: Column): Column => column.primaryKey();
const user = (column: Column): Column => column.notNull().references('users.id');
const device = (column: Column): Column =>
  column.notNull().references('devices.id').onDelete('cascade');
const link = (target: string) => (column: Column) => column.references(target).onDelete('set null');

export async function devices(database: Database): Promise<void> {
  await companyTable(database, 'workstationGroups')
    .addColumn('id', 'text', key)
    .addColumn('name', 'text', required)
    .addColumn('nameKey', sortableText(database), required)
    .addUniqueConstraint('workstationGroupsByName', ['companyId', 'nameKey'])
    .execute();

  await companyTable(database, 'devices')
    .addColumn('id', 'text', key)
    .addColumn('kind', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('nameKey', sortableText(database), required)
    .addColumn('platform', 'text', required)
    .addColumn('system', 'text')
    .addColumn('serial', 'text')
    .addColumn('serialKey', 'text')
    .addColumn('location', 'text')
    .addColumn('workstationGroupId', 'text', link('workstationGroups.id'))
    .addColumn('isActive', 'integer', required)
    .addColumn('isAutoLogin', 'integer', required)
    .addColumn('isListed', 'integer', required)
    .addColumn('stationId', 'text', link('stations.id'))
    .addColumn('phoneId', 'text', link('phones.id'))
    .addColumn('computerId', 'text', link('workstations.id'))
    .addColumn('intuneId', 'text')
    .addColumn('compliance', 'text')
    .addColumn('facts', 'text')
    .addColumn('lastSeenAt', 'bigint')
    .addColumn('searchText', 'text', required)
    .addColumn('createdAt', 'bigint', required)
    .execute();

  await companyTable(database, 'deviceUsers')
    .addColumn('deviceId', 'text', device)
    .addColumn('userId', 'text', user)
    .addPrimaryKeyConstraint('deviceUsersKey', ['deviceId', 'userId'])
    .execute();

  await companyTable(database, 'accessRules')
    .addColumn('id', 'text', key)
    .addColumn('settings', 'text', required)
    .execute();

  await companyTable(database, 'deviceCommands')
    .addColumn('id', 'text', key)
    .addColumn('deviceId', 'text', device)
    .addColumn('number', 'integer', required)
    .addColumn('name', 'text', required)
    .addColumn('state', 'text', required)
    .addColumn('sentBy', 'text', required)
    .addColumn('sentAt', 'bigint', required)
    .addColumn('expiresAt', 'bigint', required)
    .addColumn('result', 'text')
    .addColumn('outputSize', 'integer')
    .addColumn('sealedOutput', 'text')
    .execute();

  await companyTable(database, 'stationMessages')
    .addColumn('id', 'text', key)
    .addColumn('deviceId', 'text', device)
    .addColumn('fromDeviceId', 'text', link('devices.id'))
    .addColumn('sender', 'text', required)
    .addColumn('sealedText', 'text', required)
    .addColumn('sentAt', 'bigint', required)
    .addColumn('readBy', 'text')
    .execute();

  await companyTable(database, 'attendance')
    .addColumn('id', 'text', key)
    .addColumn('userId', 'text', user)
    .addColumn('deviceId', 'text', device)
    .addColumn('sessionId', 'text', required)
    .addColumn('tappedInAt', 'bigint', required)
    .addColumn('leftAt', 'bigint')
    .addColumn('ending', 'text')
    .execute();

  await companyTable(database, 'intuneConnections')
    .addColumn('connection', 'text', required)
    .addColumn('sealedSecret', 'text', required)
    .addColumn('lastSync', 'text')
    .addPrimaryKeyConstraint('intuneConnectionsKey', ['companyId'])
    .execute();

  // Each leads with its own column, which also serves the database when a linked row is deleted.
  const lookUps = {
    devices: 'nameKey serialKey stationId phoneId computerId intuneId workstationGroupId',
    deviceUsers: 'userId',
    deviceCommands: 'deviceId',
    stationMessages: 'deviceId fromDeviceId',
    attendance: 'sessionId userId deviceId',
    sessions: 'stationKey',
  };
  const { schema } = database.installation;
  for (const [table, columns] of Object.entries(lookUps))
    for (const column of columns.split(' '))
      await schema
        .createIndex(`${table}_${column}`)
        .on(table)
        .columns([column, 'companyId'])
        .execute();
  await schema
    .createIndex('attendanceByTime')
    .on('attendance')
    .columns(['companyId', 'tappedInAt'])
    .execute();
}
