import { sql } from 'kysely';
import { randomBytes } from 'node:crypto';
import path from 'node:path';
import { expect, test } from 'vitest';
import { commandActor, makeBackup, rotateKeys, verifyChain } from '#service';
import { sealedColumns, tableRules } from '#service/compose';
import {
  appendRecords,
  isSpanIntact,
  lockHead,
  storedName,
  withConnection,
} from '#service/platform/core';
import { day, expectRefusal, newCompany, newDatabase } from '#tests/rigs/service.ts';
import { backupPassword, buildHospital, expectWhole } from './hospital.ts';
import { beside, now, otherKey, restorableService, restoreTo, serviceFor } from './rig.ts';

async function rotate(
  { database, dataKey },
  { newKey = randomBytes(32), keep = async () => undefined, at = now } = {},
) {
  const rotated = await rotateKeys(
    { database, dataKey: async () => dataKey, clock: () => at },
    { newKey, keep, actor: commandActor('test') },
  );
  return { database, dataKey: newKey, now: at, ...rotated };
}

test('every table has a rule for a restore', async () => {
  const { runtime, close } = await serviceFor();
  const tables = await runtime.installation.introspection.getTables();
  await close();
  // A search index is made again from its table.
  const stored = tables.map(({ name }) => name).filter((name) => !name.includes('_search'));
  expect(stored.sort()).toEqual(Object.keys(tableRules).map(storedName).sort());
});

test('every stored secret is encrypted anew', async () => {
  const first = await serviceFor();
  await buildHospital(first, { withEveryFeature: true });
  const tables = await first.runtime.installation.introspection.getTables();
  await first.close();
  const sealed = tables.flatMap(({ name, columns }) =>
    columns
      .filter((column) => column.name.startsWith('sealed'))
      .map((column) => `${name}.${column.name}`),
  );
  const listed = sealedColumns.map(
    ({ table, column }) => `${storedName(table)}.${storedName(column)}`,
  );
  expect(listed).toEqual(expect.arrayContaining(sealed));

  const secrets = () =>
    withConnection(first.database, async ({ installation }) => {
      const values = [];
      for (const { table, column } of sealedColumns)
        values.push(
          ...(await installation
            .selectFrom(table)
            .select(column)
            .where(sql`length(${sql.ref(column)})`, '>', 0)
            .execute()),
        );
      return new Set(values.map((row) => JSON.stringify(row)));
    });
  const before = await secrets();
  expect(before.size).toBeGreaterThan(20);
  expect((await rotate(first)).unopened).toBe(0);
  const after = await secrets();
  expect([after.size, after.intersection(before).size]).toEqual([before.size, 0]);
});

test('the copy from before a restore opens with the new key, and no longer with the old', async () => {
  const rig = await restorableService();
  const { formerFile } = await rig.restore(
    await rig.backUp(await rig.newCompany({ runsInstallation: true })),
  );
  await rig.close();
  const { dataKey, rewrapped } = await rotate(rig);
  expect(rewrapped).toEqual([path.basename(formerFile)]);

  const open = async (key) =>
    rig.database.url
      ? restoreTo(await newDatabase(), formerFile, { password: key.toString('base64') })
      : serviceFor({ database: { file: formerFile }, dataKey: key });
  await expectRefusal(open(rig.dataKey), rig.database.url ? 'backupPasswordWrong' : 'dataKeyWrong');
  await open(dataKey);
});

test('after two rotations only the newest key opens the data, and every factor and record verifies', async () => {
  const first = await serviceFor();
  const { facts, caller } = await buildHospital(first);
  await newCompany(first);
  const oldKeyring = first.runtime.read(caller).keyring;
  await expectRefusal(rotate(first), 'databaseInUse');
  await first.close();

  const once = await rotate(first);
  const twice = await rotate(once, { at: now + day });
  for (const { database, dataKey } of [first, once])
    await expectRefusal(serviceFor({ database, dataKey }), 'dataKeyWrong');
  const second = await serviceFor(twice);
  await expectWhole(second, facts);

  const context = second.runtime.read(caller);
  expect(() => oldKeyring.open(context.keyring.seal('new', 'row'), 'row')).toThrow();
  for (const [from, until] of [
    [0, now],
    [now, now + day],
    [now + 1, now + 2 * day],
    [now + 2 * day, now + 3 * day],
  ])
    expect(await isSpanIntact(context, from, until)).toBe(true);

  const [file, database] = [beside(second.database, 'made.backup'), await newDatabase()];
  await makeBackup(second.runtime, caller, { file, password: backupPassword });
  await restoreTo(database, file, { now: second.clock.now });
  await expectWhole(
    await serviceFor({ database, dataKey: otherKey, now: second.clock.now }),
    facts,
  );
});

test('the keys from before a rotation can neither add a record nor wind the log back', async () => {
  const first = await serviceFor();
  const { caller } = await newCompany(first, { runsInstallation: true });
  const { keyring } = first.runtime.read(caller);
  const oldHead = await lockHead(first.runtime.read(caller));
  await first.close();
  const rotated = await rotate(first);
  const second = await serviceFor(rotated);
  const context = second.runtime.read(caller);
  const { db, installation, engine } = context;

  await appendRecords({ ...context, keyring }, await lockHead(context), [{ event: 'userAdded' }]);
  expect(await verifyChain(context)).toMatchObject({
    intact: false,
    brokenAt: oldHead.sequence + 2,
  });

  const trigger =
    engine === 'sqlite' ? 'audit_records_no_delete' : 'audit_records_append_only on audit_records';
  await sql.raw(`drop trigger ${trigger}`).execute(installation);
  await db.deleteFrom('auditRecords').where('sequence', '>', oldHead.sequence).execute();
  await db.updateTable('auditHeads').set(oldHead).execute();
  expect((await verifyChain(context)).intact).toBe(false);

  await installation.deleteFrom('dataKeys').where('purpose', '=', 'audit').execute();
  await installation
    .updateTable('dataKeys')
    .set({ purpose: 'audit' })
    .where('purpose', '=', 'retired audit')
    .execute();
  await expectRefusal(serviceFor(rotated), 'dataKeyWrong');
});

test('a rotation that is cut short leaves data that either key opens, and can be done again', async () => {
  const first = await serviceFor();
  const { caller } = await newCompany(first, { runsInstallation: true });
  await first.close();
  const keep = () => Promise.reject(new Error('The keychain is locked.'));
  await expect(rotate(first, { newKey: otherKey, keep })).rejects.toThrow('locked');

  const { database } = first;
  for (const dataKey of [first.dataKey, otherKey]) {
    const service = await serviceFor({ database, dataKey });
    expect((await verifyChain(service.runtime.read(caller))).intact).toBe(true);
    await service.close();
  }
  await rotate(first);
  await expectRefusal(serviceFor({ database, dataKey: otherKey }), 'dataKeyWrong');
});
