import { sql } from 'kysely';
import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { appendRecords, isSpanIntact, lockHead } from '../../service/core/index.ts';
import { commandActor, makeBackup, rotateKeys, verifyChain } from '../../service/index.ts';
import { day, expectRefusal, newCompany, newDatabase } from '../rigs/service.ts';
import { backupPassword, buildHospital, expectWhole } from './hospital.ts';
import { beside, now, otherKey, restoreTo, serviceFor, useQuickPasswords } from './rig.ts';

useQuickPasswords();

async function rotate(
  { database, dataKey },
  { newKey = randomBytes(32), keep = async () => undefined, at = now } = {},
) {
  await rotateKeys(
    { database, dataKey: async () => dataKey, clock: () => at },
    { newKey, keep, actor: commandActor('test') },
  );
  return { database, dataKey: newKey, now: at };
}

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
