import { sql } from 'kysely';
import {
  companyTable,
  describeIndexes,
  makeAppendOnly,
  required,
  type Database,
} from '#service/platform/core';

/** Each filter has an index that ends in the log's order, so a page costs the same in a log of any size. */
async function indexAuditRecords(database: Database): Promise<void> {
  const all = 1_000_000;
  const indexes = [
    { name: 'time', columns: [], rows: [all] },
    { name: 'subject', columns: ['subjectId'], rows: [all, 10] },
    { name: 'actor', columns: ['actorId'], rows: [all, 10_000] },
    { name: 'event', columns: ['eventType'], rows: [all, 100_000] },
    { name: 'actor_event', columns: ['actorId', 'eventType'], rows: [all, 10_000, 1000] },
    { name: 'failed_time', columns: [], rows: [50_000] },
    { name: 'failed_actor', columns: ['actorId'], rows: [50_000, 200] },
    { name: 'failed_event', columns: ['eventType'], rows: [50_000, 20_000] },
  ];
  await describeIndexes(database, 'audit_records', { sqlite_autoindex_audit_records_1: [all, 1] });
  for (const { name, columns, rows } of indexes) {
    const index = database.installation.schema
      .createIndex(`audit_by_${name}`)
      .on('auditRecords')
      .columns(['companyId', ...columns, 'at', 'sequence']);
    const isPartial = name.startsWith('failed');
    await (isPartial ? index.where(sql.ref('outcome'), '=', 'failure') : index).execute();
    await describeIndexes(database, 'audit_records', { [`audit_by_${name}`]: [...rows, 1, 1] });
  }
}

export async function foundation(database: Database): Promise<void> {
  const { schema } = database.installation;

  await schema
    .createTable('dataKeys')
    .addColumn('id', 'integer', (column) => column.primaryKey())
    .addColumn('purpose', 'text', required)
    .addColumn('wrapped', 'text', required)
    .execute();

  await schema
    .createTable('companies')
    .addColumn('companyId', 'text', (column) => column.primaryKey())
    .addColumn('name', 'text', required)
    .addColumn('hostName', 'text', (column) => column.notNull().unique())
    .addColumn('runsInstallation', 'integer', (column) => column.unique())

    .addColumn('mspCode', 'text', (column) => column.unique())
    .addColumn('settings', 'text', required)
    .addColumn('createdAt', 'bigint', required)
    .execute();

  await companyTable(database, 'roles')
    .addColumn('id', 'integer', required)
    .addColumn('name', 'text')
    .addColumn('permissions', 'text')
    .addColumn('deletedAt', 'bigint')
    .addPrimaryKeyConstraint('rolesKey', ['companyId', 'id'])
    .execute();

  await companyTable(database, 'auditHeads')
    .addColumn('sequence', 'bigint', required)
    .addColumn('seal', 'text', required)
    .addPrimaryKeyConstraint('auditHeadsKey', ['companyId'])
    .execute();

  await companyTable(database, 'auditRecords')
    .addColumn('sequence', 'bigint', required)
    .addColumn('at', 'bigint', required)
    .addColumn('event', 'text', required)
    .addColumn('eventType', 'integer', required)
    .addColumn('outcome', 'text', required)
    .addColumn('reason', 'text')
    .addColumn('actorKind', 'text', required)
    .addColumn('actorId', 'text')
    .addColumn('actorName', 'text', required)
    .addColumn('subjectId', 'text')
    .addColumn('subjectName', 'text')
    .addColumn('sourceIp', 'text')
    .addColumn('station', 'text')
    .addColumn('detail', 'text', required)
    .addColumn('changes', 'text', required)
    .addColumn('hash', 'text', required)
    .addPrimaryKeyConstraint('auditRecordsKey', ['companyId', 'sequence'])
    .execute();
  await indexAuditRecords(database);
  await makeAppendOnly(database, 'audit_records');
}
