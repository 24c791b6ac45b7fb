import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { imports } from '#contract/people/imports';
import { users } from '#contract/people/users';
import { jobs } from '#contract/platform/jobs';
import { newCluster } from '#tests/rigs/cluster.ts';
import { clientFor, lanyardIn } from '#tests/rigs/command.ts';
import { jobWhen, manyPeople, uploadFile } from '#tests/rigs/files.ts';
import { postgresSkipReason } from '#tests/rigs/postgres.ts';
import { until } from '#tests/rigs/programs.ts';
import { smallDisk, smallDiskSkipReason } from '#tests/rigs/small-disk.ts';
import { scimClient } from '#tests/sync/scim/rig.ts';

function newFolder() {
  const folder = mkdtempSync(path.join(tmpdir(), 'lanyard-outage-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Adds people until it is stopped, and notes what was confirmed and how the rest failed. */
function keepAdding(calls) {
  const load = { confirmed: [], errors: new Set(), isOn: true };
  let count = 0;
  const writers = calls.map(async (call) => {
    while (load.isOn) {
      const userName = `nurse${(count += 1)}`;
      await call(users.add, { userName, firstName: 'Ada' }).then(
        () => load.confirmed.push(userName),
        (error) => load.errors.add(error.failure?.error ?? 'no answer') && pause(50),
      );
    }
  });
  return Object.assign(load, {
    async goesOn() {
      const target = load.confirmed.length + 30;
      await until(() => load.confirmed.length >= target, 'more confirmed writes', 60_000);
    },
    stop: () => Promise.all(Object.assign(load, { isOn: false }) && writers),
  });
}

async function nurses(call) {
  const names = [];
  for (let page = 1; ; page += 1) {
    const { rows } = await call(users.list, { search: 'nurse', page, pageSize: 1000 });
    if (rows.length === 0) return names;
    names.push(...rows.map(({ userName }) => userName));
  }
}

const statusOf = async (url) => (await fetch(url)).status;

test('a killed instance and a crashed database lose no confirmed write, and the job ends once', async ({
  skip,
}) => {
  skip(Boolean(postgresSkipReason()), postgresSkipReason());
  const cluster = await newCluster(newFolder());
  onTestFinished(cluster.remove);
  const [key, one, other] = await Promise.all([
    cluster.lanyard.apiKey(),
    cluster.serve(),
    cluster.serve(),
  ]);
  const [toOne, toOther] = [clientFor(one.url, key), clientFor(other.url, key)];
  const load = keepAdding([toOne, toOne, toOther, toOther]);
  onTestFinished(load.stop);
  await load.goesOn();
  const job = await toOne(imports.start, { fileId: await uploadFile(toOne, manyPeople(4000)) });
  await jobWhen(toOther, job, ({ done }) => done > 0);

  await one.stop('SIGKILL');
  await load.goesOn();
  await cluster.database.crash();
  await expect(toOther(users.list)).rejects.toThrow('The service cannot reach its database.');
  expect(await statusOf(`${other.url}/healthz`)).toBe(200);
  expect(await statusOf(`${other.url}/readyz`)).toBe(503);
  expect(await (await fetch(`${other.url}/metrics`)).text()).toContain('lanyard_database_up 0');
  await cluster.database.start();
  await load.goesOn();
  await load.stop();

  expect([...load.errors].sort()).toEqual(['databaseAway', 'no answer']);
  expect(await nurses(toOther)).toEqual(expect.arrayContaining(load.confirmed));
  const read = () => toOther(jobs.get, { jobId: job.jobId });
  await until(async () => (await read()).state !== 'running', 'the import', 60_000);
  expect((await read()).report.counts).toMatchObject({ created: 4000, unchanged: 0, refused: 0 });
  expect(await cluster.lanyard.json(['audit', 'verify'])).toMatchObject({ intact: true });

  expect(await other.stop()).toBe(0);
  const log = other.log.map((line) => JSON.parse(line));
  const failed = log.find(({ error }) => error === 'databaseAway');
  expect(log).toContainEqual(
    expect.objectContaining({ trace: failed.trace, msg: 'request failed' }),
  );
  expect(log.at(-1).msg).toBe('stopped');
});

test('a full disk refuses writes with its cause, still finds people, and needs no restart', async ({
  skip,
}) => {
  skip(Boolean(smallDiskSkipReason()), smallDiskSkipReason());
  const home = newFolder();
  const disk = await smallDisk(home, 48);
  onTestFinished(disk.remove);
  const lanyard = lanyardIn(home, { DBUS_SESSION_BUS_ADDRESS: 'disabled:' }, disk.wrapper);
  await lanyard.init();
  const [key, unusedKey] = [await lanyard.apiKey(), await lanyard.apiKey()];
  const { key: token } = await lanyard.json(['api-key', 'create', '--scim']);
  const server = await lanyard.serve();
  onTestFinished(() => server.stop('SIGKILL'));
  const call = clientFor(server.url, key);
  const load = keepAdding([call, call]);
  onTestFinished(load.stop);
  await load.goesOn();
  await load.stop();

  disk.fill({ leaving: 512 * 1024 });
  const { confirmed } = load;
  const failure = await (async () => {
    for (;;) {
      const userName = `nurse.late${confirmed.length}`;
      await call(users.add, { userName, firstName: 'Ada' });
      confirmed.push(userName);
    }
  })().catch((error) => error.failure);
  expect(failure).toMatchObject({
    error: 'storageFull',
    message: expect.stringContaining('is full'),
  });
  disk.fill({ leaving: 0 });
  // A key's first call notes the time, which must not stop it from reading.
  expect((await nurses(clientFor(server.url, unusedKey))).sort()).toEqual(confirmed.toSorted());
  const scim = scimClient(server.url, token);
  for (let reads = 0; reads < 5; reads += 1)
    expect((await scim.get('Users')).totalResults).toBe(confirmed.length + 1);
  await expect(scim.addUser('nurse.scim')).rejects.toThrow(/^507: .*is full/);

  disk.free();
  await call(users.add, { userName: 'nurse.after', firstName: 'Ada' });
  await server.stop('SIGKILL');
  const again = await lanyard.serve();
  onTestFinished(() => again.stop('SIGKILL'));
  expect((await nurses(clientFor(again.url, key))).sort()).toEqual(
    [...confirmed, 'nurse.after'].sort(),
  );
  expect(await lanyard.json(['audit', 'verify'])).toMatchObject({ intact: true });
});
