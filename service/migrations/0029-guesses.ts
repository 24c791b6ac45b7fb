import { companyTable, required, runAll, type Database } from '#service/platform/core';

/** An application's record has the application's address, and an IPv6 place is not its address. */
const placesInTheLog = `
  insert into familiar_places (company_id, user_id, network, seen_at)
  select company_id, subject_id, source_ip, max(at) from audit_records
  where event = 'signIn' and outcome = 'success' and subject_id in (select id from users)
    and source_ip not like '%:%' and source_ip <> '' and detail not like '%"applicationId"%'
  group by company_id, subject_id, source_ip`;

export async function guesses(database: Database): Promise<void> {
  const { schema } = database.installation;
  const personTable = (name: string) =>
    companyTable(database, name).addColumn('userId', 'text', (column) =>
      column.notNull().references('users.id'),
    );

  await personTable('wrongAnswers')
    .addColumn('guessed', 'text', required)
    .addColumn('source', 'text', required)
    .addColumn('sourceName', 'text', required)
    .addColumn('count', 'integer', required)
    .addColumn('lastAt', 'bigint', required)
    .addColumn('pausedUntil', 'bigint')
    .addPrimaryKeyConstraint('wrongAnswersKey', ['userId', 'guessed', 'source'])
    .execute();
  // Whoever was guessing goes on with the count that they had.
  await runAll(
    database,
    ['password', 'code'].map(
      (guessed) => `insert into wrong_answers
        (company_id, user_id, guessed, source, source_name, count, last_at, paused_until)
        select company_id, id, '${guessed}', 'elsewhere', 'from unfamiliar places', failed_attempts, 0, locked_until
        from users where lock_reason is null and (failed_attempts > 0 or locked_until is not null)`,
    ),
  );

  for (const column of ['failedAttempts', 'failedCodes'])
    await schema.alterTable('users').dropColumn(column).execute();

  await personTable('familiarPlaces')
    .addColumn('network', 'text', required)
    .addColumn('seenAt', 'bigint', required)
    .addPrimaryKeyConstraint('familiarPlacesKey', ['userId', 'network'])
    .execute();
  await schema
    .createIndex('familiarPlacesByNetwork')
    .on('familiarPlaces')
    .columns(['network', 'companyId'])
    .execute();

  await runAll(database, [placesInTheLog]);

  await schema.dropTable('addressFailures').execute();
  await companyTable(database, 'failedTries')
    .addColumn('origin', 'text', required)
    .addColumn('target', 'text', required)
    .addColumn('count', 'integer', required)
    .addColumn('lastAt', 'bigint', required)
    .addPrimaryKeyConstraint('failedTriesKey', ['companyId', 'origin', 'target'])
    .execute();

  await personTable('factorHistory')
    .addColumn('hasLostFactor', 'integer', (column) => column.notNull().defaultTo(0))
    .addColumn('resetByMailAt', 'bigint')
    .addColumn('owesFactorUntil', 'bigint')
    .addColumn('mayEnrolUntil', 'bigint')
    .addPrimaryKeyConstraint('factorHistoryKey', ['userId'])
    .execute();

  await schema.alterTable('phoneEnrolments').addColumn('sessionId', 'text').execute();

  // Each runs once in full, for those who were locked or denied before that reached their accounts.
  await schema.alterTable('provisioners').addColumn('lockEndsAt', 'bigint').execute();
  await runAll(database, ['update provisioners set lock_ends_at = 0']);

  await schema
    .alterTable('sessions')
    .addColumn('isAtEmbeddedConsole', 'integer', (column) => column.notNull().defaultTo(0))
    .execute();
}
