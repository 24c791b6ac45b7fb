// What happens to backups when nobody sets anything up.
import { Decrypter } from 'age-encryption';
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { backups } from '#contract/hosting/backups';
import { dashboard } from '#contract/support/dashboard';
import { partFileFor } from '#internal/service/hosting/backups/part-files.ts';
import { runTasksOf, jobsEnded } from '#tests/rigs/scheduled-tasks.ts';
import { day, expectRefusal, newCompany, newDatabase } from '#tests/rigs/service.ts';
import { backupPassword } from './hospital.ts';
import { beside, restoreTo, serviceFor } from './rig.ts';

async function installation() {
  const rig = await serviceFor();
  const company = await newCompany(rig, { runsInstallation: true });
  return {
    ...{ rig, ...company, folder: beside(rig.database, 'backups') },
    async scheduledTasks() {
      await runTasksOf(rig.runtime, company.caller);
      await jobsEnded(rig.runtime);
    },
    warnings: async () =>
      (await company.call(dashboard.attention)).rows
        .map(({ kind }) => kind)
        .filter((kind) => /^(backup|recoveryPhrase)/.test(kind)),
  };
}

test('a backup is made each day, and the phrase opens it on a new computer however it is typed', async () => {
  const { rig, call, session, scheduledTasks, folder, log } = await installation();
  await scheduledTasks();
  rig.clock.now += day;
  await scheduledTasks();
  const { files } = await call(backups.overview);
  expect(files).toHaveLength(2);

  await expectRefusal(call(backups.showPhrase), 'personNeeded');
  const { recoveryPhrase } = await (await session())(backups.showPhrase);
  expect(JSON.stringify(await log())).not.toContain(recoveryPhrase);
  const restore = async (password) =>
    restoreTo(await newDatabase(), path.join(folder, files[0].fileName), { password });
  const words = recoveryPhrase.split(' ');
  await expectRefusal(restore(words.toReversed().join(' ')), 'backupPasswordWrong');
  for (const typed of [recoveryPhrase, ` ${words.join(',\n').toUpperCase()}.`])
    expect((await restore(typed)).madeAt).toBe(files[0].madeAt);
});

test('Needs attention asks for the phrase, a copy elsewhere and a recent backup, until there is each', async () => {
  const { rig, call, session, scheduledTasks, warnings } = await installation();
  expect(await warnings()).toEqual(['recoveryPhrase']);
  await scheduledTasks();
  await (
    await session()
  )(backups.confirmPhrase);
  expect(await warnings()).toEqual(['backupOnDisk']);

  const [{ fileName }] = (await call(backups.overview)).files;
  await call(backups.download, { fileName, start: 0 });
  expect(await warnings()).toEqual([]);
  rig.clock.now += 15 * day;
  expect(await warnings()).toEqual(['backupStale', 'backupOnDisk']);

  await scheduledTasks();
  const schedule = { everyHours: 24, keep: 14, isCopiedElsewhere: true, password: backupPassword };
  await (
    await session()
  )(backups.saveSchedule, schedule);
  expect(await warnings()).toEqual([]);
  await expectRefusal((await session())(backups.showPhrase), 'noRecoveryPhrase');
});

test('a backup that does not read back as it was written is a failure, and is not kept', async () => {
  const { call, scheduledTasks, folder, warnings } = await installation();
  const decrypt = vi.spyOn(Decrypter.prototype, 'decrypt').mockImplementation(async (file) => {
    await Array.fromAsync(file);
    throw new Error('Bad MAC');
  });
  onTestFinished(() => decrypt.mockRestore());
  await scheduledTasks();
  expect((await call(backups.overview)).lastFailure).toContain('read back');
  expect(readdirSync(folder)).toEqual([]);
  expect(await warnings()).toContain('backupFailing');
});

test('what a killed backup or restore left is removed at the next start, and what a running one writes is not', async () => {
  const { rig, folder } = await installation();
  mkdirSync(folder, { recursive: true });
  const ended = spawnSync(process.execPath, ['--version']).pid;
  function leavePart(file, pid) {
    using part = partFileFor(file);
    writeFileSync(part.path, 'half');
    const left = part.path.replace(`-${process.pid}-`, `-${pid}-`);
    renameSync(part.path, left);
    return path.basename(left);
  }
  leavePart(rig.database.file, ended);
  leavePart(path.join(folder, 'killed.backup'), ended);
  const running = leavePart(path.join(folder, 'running.backup'), process.ppid);

  await rig.close();
  await serviceFor({ database: rig.database });
  const names = [...readdirSync(folder), ...readdirSync(beside(rig.database))];
  expect(names.filter((name) => name.endsWith('.part'))).toEqual([running]);
});
