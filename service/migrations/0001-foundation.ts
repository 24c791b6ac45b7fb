import { companyTable, makeAppendOnly, required, type Database } from '../core/index.ts';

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

    .addColumn('settings', 'text', required)
    .addColumn('createdAt', 'bigint', required)
    .execute();

  await companyTable(database, 'roles')
    .addColumn('id', 'integer', required)
    .addColumn('name', 'text')
    .addColumn('permissions', 'text')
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
  await schema
    .createIndex('auditBySubject')
    .on('auditRecords')
    .columns(['companyId', 'subjectId', 'sequence'])
    .execute();
  await makeAppendOnly(database, 'audit_records');
}
