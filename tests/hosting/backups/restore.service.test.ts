import { sql } from 'kysely';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { expect, inject, test } from 'vitest';
import { users } from '#contract/people/users';
import { sessions } from '#contract/sign-in/sessions';
import { dashboard } from '#contract/support/dashboard';
import { makeBackup, openService } from '#service';
import { writeBackup } from '#service/hosting/backups';
import { readLines, writeLines } from '#internal/service/hosting/backups/file.ts';
import { createLink } from '#internal/service/methods/mailed-links/link.ts';
import { migrations } from '#service/migrations';
import { findUser } from '#service/people/users';
import { applyMigrations, refuseIfInUse, withConnection } from '#service/platform/core';
import { lightClientFor } from '#tests/rigs/command.ts';
import { expectRefusal, newCompany, newDatabase } from '#tests/rigs/service.ts';
import { backupPassword, buildHospital, expectLogsIntact, expectWhole } from './hospital.ts';
import { beside, contentsOf, now, otherKey, restoreTo, serviceFor } from './rig.ts';

const onSqlite = async () => ({ file: (await newDatabase()).file });

async function backUp(service, company) {
  const file = beside(service.database, 'made.backup');
  await makeBackup(service.runtime, company.caller, { file, password: backupPassword });
  return file;
}

const moves = inject('postgres')
  ? [
      ['SQLite', 'PostgreSQL', onSqlite, newDatabase],
      ['PostgreSQL', 'SQLite', newDatabase, onSqlite],
    ]
  : [['SQLite', 'SQLite', onSqlite, onSqlite]];

test.for(moves)(
  'a backup of %s restored on %s has every row, and a password, a badge, a TOTP token and a face verify',
  async ([, , source, target]) => {
    const first = await serviceFor({ database: await source() });
    const hospital = await buildHospital(first, { withEveryFeature: true });
    const { accessToken, refreshToken } = await hospital.signIn('owner');
    // With no server, no worker changes a row between the reading and the backup.
    await first.close();
    const idle = await openService({
      database: first.database,
      dataKey: async () => first.dataKey,
      clock: () => first.clock.now,
    });
    const before = await contentsOf(first.database);
    const file = await backUp({ ...first, ...idle }, hospital).finally(idle.close);
    expect(readFileSync(file, 'latin1')).toMatch(/^age-encryption.org\/v1\n-> scrypt /);

    const database = await target();
    expect(await restoreTo(database, file)).toMatchObject({
      madeAt: new Date(first.clock.now).toISOString(),
      formerFile: null,
    });
    const after = await contentsOf(database);
    const differing = Object.keys(before).filter(
      (name) => String(before[name]) !== String(after[name]),
    );
    const ended = differing.filter((name) => after[name].length === 0);
    expect(differing.filter((name) => !ended.includes(name)).sort()).toEqual([
      'audit_heads',
      'audit_records',
      'companies',
      'data_keys',
      'last_restores',
      'revisions',
    ]);
    expect(ended).toContain('sessions');
    for (const name of ended)
      expect(name).toMatch(
        /^(sessions|session_tokens|flows|prompts|sign_ons|links|instances|rate_counts|line_desks|capture_challenges|(phone|biometric)_enrolments)$/,
      );
    expect(after.audit_records).toEqual(expect.arrayContaining(before.audit_records));

    const second = await serviceFor({ database, dataKey: otherKey, now });
    await expectRefusal(lightClientFor(second.url, accessToken)(users.list), 'unauthorized');
    await expectRefusal(second.anyone(sessions.refresh, { refreshToken }), 'unauthorized');
    await expectWhole(second, hospital.facts);
    const { rows } = await lightClientFor(second.url, hospital.facts.apiKey)(dashboard.attention);
    expect(rows).toContainEqual(expect.objectContaining({ kind: 'restoreUnreviewed', count: 1 }));
    const records = second.runtime.installation.selectFrom('auditRecords').select('companyId');
    expect(await records.where('event', '=', 'backupRestored').execute()).toHaveLength(2);
  },
);

test('a backup is of one moment, holds up no write, and leaves out passing state', async () => {
  const first = await serviceFor();
  const company = await newCompany(first, { runsInstallation: true });
  const up = ({ installation }) =>
    sql`create table if not exists rate_counts (key text)`.execute(installation);
  const later = [...migrations, { name: '9999-later', up }];
  await withConnection(first.database, (database) => applyMigrations(database, later));

  const file = beside(first.database, 'made.backup');
  let added = 0;
  const onProgress = () => company.addPerson({ userName: `late-${(added += 1)}` });
  const { keyring } = first.runtime.read(company.caller);
  await writeBackup(
    { location: first.database, keyring, migrations: later },
    { file, password: backupPassword, now, onProgress },
  );

  const [manifest, ...lines] = await Array.fromAsync(readLines(file, backupPassword));
  expect(added).toBeGreaterThan(3);
  expect(JSON.stringify(lines)).toContain('owner@harbour.example');
  expect(JSON.stringify(lines)).not.toContain('late-');
  expect(Object.keys(manifest.tables)).not.toContain('rate_counts');
  await expectRefusal(restoreTo(await newDatabase(), file), 'backupTooNew');
});

test('data is replaced only when told, while unused, by a sound backup, and is set aside', async () => {
  const first = await serviceFor();
  const company = await newCompany(first, { runsInstallation: true });
  const { database, dataKey } = first;
  // Someone else's, in the same schema.
  if (database.url)
    await sql`create table rota as select 1 as shift`.execute(first.runtime.installation);
  const file = await backUp(first, company);
  await company.addPerson({ userName: 'later' });
  const overwrite = (from, changes) =>
    restoreTo(database, from, { overwrites: true, dataKey: async () => dataKey, ...changes });

  await expectRefusal(restoreTo(database, file), 'restoreWouldOverwrite');
  await expectRefusal(overwrite(file), 'databaseInUse');
  await first.close();
  const before = await contentsOf(database);

  // Sound to its last line, which fails once all the other rows are in.
  const spoilt = beside(database, 'spoilt.backup');
  const lines = await Array.fromAsync(readLines(file, backupPassword));
  await writeLines(spoilt, backupPassword, [...lines, { table: 'unknown', rows: [] }]);
  const asked = [];
  const watchedKey = async (facts) => asked.push(facts) && dataKey;
  await expectRefusal(overwrite(spoilt, { dataKey: watchedKey }), 'backupDamaged');
  expect(asked).not.toContainEqual({ dataExists: false });
  expect(await contentsOf(database)).toEqual(before);
  expect(readdirSync(beside(database)).join()).not.toContain('.part');

  if (database.url)
    await expectRefusal(overwrite(file, { dataKey: async () => otherKey }), 'restoreNeedsKey');
  else {
    // The last rename then fails, with the old file already aside.
    const isPart = (name) => name.endsWith('.part');
    const stopService = async () =>
      rmSync(beside(database, readdirSync(beside(database)).find(isPart)));
    await expect(overwrite(file, { stopService })).rejects.toThrow('ENOENT');
  }
  expect(await contentsOf(database)).toEqual(before);

  const { formerFile } = await overwrite(file);
  const second = await serviceFor({ database, dataKey, now });
  expect(
    await second.runtime.installation.selectFrom('users').select('userName').execute(),
  ).toEqual([{ userName: 'owner' }]);
  await expectLogsIntact(second);
  if (database.url) {
    expect((await sql`select * from rota`.execute(second.runtime.installation)).rows).toHaveLength(
      1,
    );
    expect(
      JSON.stringify(await Array.fromAsync(readLines(formerFile, dataKey.toString('base64')))),
    ).toContain('"later"');
  } else expect(await contentsOf({ file: formerFile })).toEqual(before);
});

test('a link that was mailed before the backup does not work after the restore', async () => {
  const first = await serviceFor();
  const company = await newCompany(first, { runsInstallation: true });
  const { uniqueUserId } = await company.addPerson({
    userName: 'invited',
    email: 'new@harbour.example',
  });
  await first.runtime.transact(company.caller, undefined, async (context) =>
    createLink(context, await findUser(context, uniqueUserId), 'invitation'),
  );
  expect((await contentsOf(first.database)).links).toHaveLength(1);
  const target = await newDatabase();
  await restoreTo(target, await backUp(first, company));
  expect((await contentsOf(target)).links).toEqual([]);
});

test.runIf(inject('postgres'))(
  'an instance is noticed under another database account',
  async () => {
    const { database, runtime } = await serviceFor();
    const account = `keeper_${Date.now()}`;
    await sql`create role ${sql.id(account)} login superuser`.execute(runtime.installation);
    const url = database.url.replace('//lanyard@', `//${account}@`);
    await expectRefusal(refuseIfInUse({ ...database, url }), 'databaseInUse');
  },
);
