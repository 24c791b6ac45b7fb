import { sql } from 'kysely';
import { randomBytes } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { users } from '#contract/people/users';
import { openService } from '#service';
import { connect, migrate } from '#service/platform/core';
import { clientFor } from '#tests/rigs/command.ts';
import {
  expectRefusal,
  newCompany,
  newDatabase,
  password,
  pin,
  startService,
  useService,
} from '#tests/rigs/service.ts';

const rig = useService();

describe("a company's handle", () => {
  async function twoCompanies() {
    const [mine, theirs] = [await rig.newCompany(), await rig.newCompany()];
    await theirs.addPerson({ userName: 'stranger' });
    return { theirs, db: rig.runtime.read(mine.caller).db };
  }

  test('reads only its own rows, through OR, aliases, joins and subqueries', async () => {
    const { db } = await twoCompanies();
    const queries = [
      db
        .selectFrom('users')
        .select('userName')
        .where(sql`user_name = 'owner' or user_name = 'stranger'`),
      db.selectFrom('users as person').select('person.userName'),
      db
        .selectFrom('roles')
        .innerJoin('users', 'users.roleId', 'roles.id')
        .select('users.userName'),
      db.selectFrom(db.selectFrom('users').select('userName').as('inner')).select('userName'),
    ];
    for (const query of queries) expect(await query.execute()).toEqual([{ userName: 'owner' }]);
  });

  test('changes and deletes only its own rows', async () => {
    const { db, theirs } = await twoCompanies();
    await db.updateTable('users').set({ firstName: 'Changed' }).execute();
    await db.deleteFrom('apiKeys').execute();
    expect((await theirs.call(users.list)).rows.map(({ firstName }) => firstName)).toEqual([
      'Grace',
      'Zoë',
    ]);
  });

  test("cannot read the installation's tables", async () => {
    const { db } = await twoCompanies();
    await expect(db.selectFrom('dataKeys').selectAll().execute()).rejects.toThrow(/company_id/);
  });
});

test('no table holds a password, a hash, a token or a badge id in the clear', async () => {
  const company = await rig.newCompany();
  await company.addPerson({ uid: '1EA68671', secrets: { password, pin } });
  const { accessToken, refreshToken } = await company.signIn('owner');
  const key = await company.keyFor(5);

  const tables = [
    'users',
    'knownSecrets',
    'badges',
    'badgeForms',
    'sessionTokens',
    'apiKeys',
    'auditRecords',
    'flows',
    'dataKeys',
  ];
  const stored = JSON.stringify(
    await Promise.all(
      tables.map((table) => rig.runtime.installation.selectFrom(table).selectAll().execute()),
    ),
  );
  expect(stored).toContain('Okafor');
  for (const secret of [
    password,
    `"${pin}"`,
    '$argon2',
    accessToken,
    refreshToken,
    key,
    '1EA68671',
    'HqaGcQ',
  ])
    expect(stored).not.toContain(secret);
});

test('a sealed value does not open in another row', async () => {
  const { keyring } = rig.runtime.read((await rig.newCompany()).caller);
  const sealed = keyring.seal('secret', 'row 1');
  expect(keyring.open(sealed, 'row 1')).toBe('secret');
  expect(() => keyring.open(sealed, 'row 2')).toThrow();
});

test('the data opens again with its key, and refuses any other', async () => {
  const first = await startService();
  const key = await (await newCompany(first)).keyFor(1);
  await first.close();

  await expectRefusal(
    startService({ database: first.database, dataKey: randomBytes(32) }),
    'dataKeyWrong',
  );
  const second = await startService({ database: first.database, dataKey: first.dataKey });
  expect((await clientFor(second.url, key)(users.list)).total).toBe(1);
  await second.close();
});

test('the key is asked for with the word on whether data exists', async () => {
  const [database, key, asked] = [await newDatabase(), randomBytes(32), []];
  const dataKey = async ({ dataExists }) => asked.push(dataExists) && key;
  await (await openService({ database, dataKey })).close();
  await (await openService({ database, dataKey })).close();
  expect(asked).toEqual([false, true]);
});

test('a database from a newer release is refused', async () => {
  const service = await startService();
  await service.runtime.installation
    .insertInto('migrations')
    .values({ name: '9999-future' })
    .execute();
  await service.close();
  await expectRefusal(
    startService({ database: service.database, dataKey: service.dataKey }),
    'databaseTooNew',
  );
});

test('a migration that fails leaves nothing behind', async () => {
  const database = await connect(await newDatabase());
  const create = {
    name: 'one',
    up: ({ installation }) =>
      installation.schema.createTable('half').addColumn('a', 'text').execute(),
  };
  const broken = { name: 'two', up: () => Promise.reject(new Error('broken')) };
  await expect(migrate(database, [create, broken], async () => undefined)).rejects.toThrow(
    'broken',
  );
  expect(await database.installation.introspection.getTables()).toEqual([]);
  await database.installation.destroy();
});
