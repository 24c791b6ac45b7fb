import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { expect, inject, test } from 'vitest';
import { readLines } from '#internal/service/hosting/backups/file.ts';
import { migrations } from '#service/migrations';
import { createMissingKeys, migrate, withConnection } from '#service/platform/core';
import { expectRefusal, newDatabase } from '#tests/rigs/service.ts';
import { beside, contentsOf, now, otherKey, restoreTo, serviceFor } from './rig.ts';

const older = migrations.slice(0, 23);

async function olderDatabase() {
  const database = await newDatabase();
  await withConnection(database, (connected) =>
    migrate(connected, older, (installation) => createMissingKeys(installation, otherKey)),
  );
  return database;
}

test('an upgrade takes a copy first, which restores, and does not begin without one', async () => {
  const database = await olderDatabase();
  const before = await contentsOf(database);
  const start = () => serviceFor({ database, dataKey: otherKey, now });

  writeFileSync(beside(database, 'backups'), 'a file where the folder should be');
  await expectRefusal(start(), 'backupNotWritten');
  expect(await contentsOf(database)).toEqual(before);
  rmSync(beside(database, 'backups'));

  await start();
  const copy = beside(database, 'backups', 'before-upgrade-20310304T090030Z.backup');
  const target = await newDatabase();
  await restoreTo(target, copy, { password: otherKey.toString('base64') });
  expect((await contentsOf(target)).migrations).toHaveLength(migrations.length);
});

test.runIf(inject('postgres'))(
  'of instances that start together, one takes the copy, of the old schema',
  async () => {
    const database = await olderDatabase();
    await Promise.all(
      [0, 1000, 2000].map((later) => serviceFor({ database, dataKey: otherKey, now: now + later })),
    );
    const copies = readdirSync(beside(database, 'backups'));
    expect(copies).toHaveLength(1);
    const lines = readLines(beside(database, 'backups', copies[0]), otherKey.toString('base64'));
    expect((await Array.fromAsync(lines))[0].migrations).toHaveLength(older.length);
  },
);

test('a newer database is refused unchanged, and no copy is taken', async () => {
  const first = await serviceFor();
  const { database, dataKey } = first;
  await first.runtime.installation
    .insertInto('migrations')
    .values({ name: '9999-later' })
    .execute();
  await first.close();
  const stored = () =>
    database.url
      ? withConnection(database, ({ installation }) =>
          installation.selectFrom('migrations').selectAll().execute(),
        )
      : readFileSync(database.file, 'base64');
  const before = await stored();
  await expectRefusal(serviceFor({ database, dataKey }), 'databaseTooNew');
  expect(await stored()).toEqual(before);
  expect(existsSync(beside(database, 'backups'))).toBe(false);
});
