import { companyTable, required, runAll, type Database } from '#service/platform/core';

const revised = [
  ...['companies', 'roles', 'rulebooks', 'subscriptions', 'applications', 'signing_keys'],
  ...['stations', 'directories', 'user_sources', 'brandings'],
];

const onSqlite = revised.flatMap((table) =>
  ['insert', 'update', 'delete'].map((action) => {
    const company = `${action === 'delete' ? 'old' : 'new'}.company_id`;
    return `create trigger ${table}_revise_${action} after ${action} on ${table} begin
      delete from revisions where company_id = ${company};
      insert into revisions values (${company}, hex(randomblob(12)));
    end`;
  }),
);

const onPostgres = [
  `create or replace function lanyard_revise() returns trigger language plpgsql as $$
    declare company text := coalesce(new.company_id, old.company_id);
    begin
      delete from revisions where company_id = company;
      insert into revisions values (company, gen_random_uuid());
      return null;
    end $$`,
  ...revised.map(
    (table) => `create trigger ${table}_revise after insert or update or delete on ${table}
      for each row execute function lanyard_revise()`,
  ),
];

export async function shiftChange(database: Database): Promise<void> {
  const { schema } = database.installation;
  // With no key, since a restore brings in a company's row after the triggers have made one.
  await schema
    .createTable('revisions')
    .addColumn('companyId', 'text', required)
    .addColumn('revision', 'text', required)
    .execute();
  await schema.createIndex('revisionsByCompany').on('revisions').column('companyId').execute();

  await companyTable(database, 'offboardings')
    .addColumn('userId', 'text', (column) => column.primaryKey().references('users.id'))
    .addColumn('actor', 'text', required)
    .addColumn('station', 'text')
    .addColumn('dueAt', 'bigint', required)
    .execute();
  await schema.createIndex('flowsByUser').on('flows').column('userId').execute();
  await runAll(database, database.engine === 'sqlite' ? onSqlite : onPostgres);
}
