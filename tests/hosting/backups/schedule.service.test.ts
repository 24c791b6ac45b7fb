import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { randomBytes } from 'node:crypto';
import path from 'node:path';
import { expect, test } from 'vitest';
import { backups } from '#contract/hosting/backups';
import { dashboard } from '#contract/support/dashboard';
import { runTasksOf, jobsEnded } from '#tests/rigs/scheduled-tasks.ts';
import { finished } from '#tests/rigs/files.ts';
import {
  day,
  expectRefusal,
  failure,
  minute,
  newCompany,
  newDatabase,
  outcomes,
} from '#tests/rigs/service.ts';
import { backupPassword as password } from './hospital.ts';
import { beside, contentsOf, restoreTo, serviceFor } from './rig.ts';

const daily = { everyHours: 24, keep: 2 };

async function installation() {
  const rig = await serviceFor();
  const company = await newCompany(rig, { runsInstallation: true });
  /** Moves the clock, does the scheduled tasks, and waits for what they start. */
  async function after(time) {
    rig.clock.now += time;
    await runTasksOf(rig.runtime, company.caller);
    await jobsEnded(rig.runtime);
  }
  const names = async () =>
    (await company.call(backups.overview)).files.map(({ fileName }) => fileName);
  return { rig, ...company, after, names, owner: await company.session() };
}

test('a schedule backs up when due, keeps the newest, and deletes nothing else', async () => {
  const { rig, owner, after, names, log, caller } = await installation();
  const own = (date) => `lanyard-${date}T090000Z-${caller.companyId.slice(-8)}.backup`;
  await owner(backups.saveSchedule, { ...daily, password });
  const folder = beside(rig.database, 'backups');
  mkdirSync(folder);
  const kept = [
    'before-restore-20310220T000000Z.db',
    own('20310302'),
    'lanyard-20310101T090000Z-another1.backup',
    'lanyard-20310102T090000Z-another1.backup.0a1b2c3d.part',
    'notes.txt',
  ];
  const dropped = [
    'before-upgrade-20310101T000000Z.backup',
    own('20310301'),
    `${own('20310303')}.0a1b2c3d.part`,
  ];
  for (const name of [...kept, ...dropped]) writeFileSync(path.join(folder, name), '');

  await after(0);
  expect(readdirSync(folder).sort()).toEqual([...kept, own('20310304')].sort());
  expect((await log({ event: 'backupMade' }))[0]).toMatchObject({
    detail: { file: own('20310304'), deleted: dropped[1] },
  });
  await after(day - 60 * minute);
  expect((await names())[0]).toBe(own('20310304'));
  await after(60 * minute);
  expect(await names()).toEqual([own('20310305'), own('20310304')]);
  expect(JSON.stringify([await log(), await contentsOf(rig.database)])).not.toContain(password);
});

test('a backup that fails says why until one succeeds, and that one restores', async () => {
  const { rig, call, owner, log, after, names } = await installation();
  const folder = beside(rig.database, 'share');
  mkdirSync(folder);
  await owner(backups.saveSchedule, { ...daily, password });
  await owner(backups.saveSchedule, { ...daily, everyHours: 0, folder });
  const isFlagged = async () =>
    (await call(dashboard.attention)).rows.some(({ kind }) => kind === 'backupFailing');

  rmSync(folder, { recursive: true });
  expect((await finished(call, await call(backups.start))).failure.error).toBe('backupNotWritten');
  expect((await call(backups.overview)).lastFailure).toContain('no such file or folder');
  expect((await log({ event: 'backupMade' }))[0]).toMatchObject({ outcome: 'failure' });
  expect(await isFlagged()).toBe(true);

  mkdirSync(folder);
  await after(day);
  expect(await names()).toEqual([]);
  const job = await finished(call, await call(backups.start));
  expect([job.state, job.done]).toEqual(['done', job.total]);
  expect(await isFlagged()).toBe(false);

  const target = await newDatabase();
  await restoreTo(target, path.join(folder, job.report.fileName));
  // Or the restored service would begin by making that backup again.
  const restored = await contentsOf(target);
  expect(restored.jobs).toEqual([]);
  expect(restored.backup_schedules).toEqual([expect.not.stringContaining(folder)]);

  await rig.close();
  const inPlace = { overwrites: true, dataKey: async () => rig.dataKey };
  await restoreTo(rig.database, path.join(folder, job.report.fileName), inPlace);
  expect((await contentsOf(rig.database)).backup_schedules).toEqual([
    expect.stringContaining(folder),
  ]);
});

test('only a person who runs the installation sets it up, and a copy comes whole and is logged', async () => {
  const { rig, call, owner, log } = await installation();
  await expectRefusal(call(backups.saveSchedule, { ...daily, password }), 'personNeeded');
  for (const bad of [
    { password: 'short' },
    { keep: 0 },
    { folder: 'tests' },
    { folder: beside(rig.database, 'none') },
  ])
    expect(
      Object.keys(
        (await failure(owner(backups.saveSchedule, { ...daily, password, ...bad }))).fields,
      ),
    ).toEqual(Object.keys(bad));
  await owner(backups.saveSchedule, { ...daily, password });

  const fileName = 'lanyard-20310101T000000Z-0a1b2c3d.backup';
  await expectRefusal(call(backups.download, { fileName, start: 0 }), 'backupNotFound');
  await expectRefusal(
    call(backups.download, { fileName: '../lanyard.db', start: 0 }),
    'invalidInput',
  );
  const file = beside(rig.database, 'backups', fileName);
  mkdirSync(path.dirname(file));
  writeFileSync(file, randomBytes(600_000));
  const first = await call(backups.download, { fileName, start: 0 });
  const last = await call(backups.download, { fileName, start: first.next });
  expect(last.next).toBeNull();
  expect(
    Buffer.concat([first, last].map(({ content }) => Buffer.from(content, 'base64'))).equals(
      readFileSync(file),
    ),
  ).toBe(true);
  expect(await log({ event: 'backupDownloaded', outcome: 'success' })).toHaveLength(1);

  // The command can give a customer a key that holds the permission.
  const customer = await (await newCompany(rig)).as(10);
  const tries = [
    customer(backups.overview),
    customer(backups.start),
    customer(backups.download, { fileName, start: 0 }),
  ];
  expect(await outcomes(tries)).toEqual(Array(3).fill('forbidden'));

  rig.clock.now += 20 * minute;
  expect(await outcomes([call(backups.start), call(backups.start)])).toEqual([
    'backupRunning',
    'ok',
  ]);
});
