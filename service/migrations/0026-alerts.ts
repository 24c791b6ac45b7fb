import { companyTable, required, runAll, type Database } from '#service/platform/core';

/** An alert need not be about a person, and SQLite cannot make a column optional in place. */
export async function alerts(database: Database): Promise<void> {
  const { schema } = database.installation;
  await companyTable(database, 'alerts')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('kind', 'text', required)
    .addColumn('userId', 'text', (column) => column.references('users.id'))
    .addColumn('about', 'text')
    .addColumn('askedBy', 'text')
    .addColumn('address', 'text', required)
    .addColumn('raisedAt', 'bigint', required)
    .addColumn('resolvedAt', 'bigint')
    .addColumn('resolvedBy', 'text')
    .addColumn('note', 'text')
    .execute();

  const kept =
    'company_id, id, kind, user_id, asked_by, address, raised_at, resolved_at, resolved_by, note';
  await runAll(database, [`insert into alerts (${kept}) select ${kept} from security_alerts`]);
  await schema.dropTable('securityAlerts').execute();
  await schema.createIndex('alertsByUser').on('alerts').columns(['companyId', 'userId']).execute();
}
