import { pino } from 'pino';
import { expect, inject, onTestFinished, test, vi } from 'vitest';
import { apiKeys } from '#contract/people/api-keys';
import { imports } from '#contract/people/imports';
import { roleIds } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { jobs } from '#contract/platform/jobs';
import { verifyChain } from '#service';
import { compose } from '#service/compose';
import { runScheduledTasks, JobRunner, serviceActor, startJob } from '#service/platform/core';
import { clientFor } from '#tests/rigs/command.ts';
import {
  download,
  finished,
  importFile,
  jobWhen,
  manyPeople,
  uploadFile,
} from '#tests/rigs/files.ts';
import { day, expectRefusal, newCompany, startService, useService } from '#tests/rigs/service.ts';

const rig = useService();
const total = 12_000;

/** Starts a long import, and returns once it has done some rows. */
async function importUnderWay(call, content = manyPeople(total)) {
  const started = await call(imports.start, { fileId: await uploadFile(call, content) });
  const job = await jobWhen(call, started, ({ done }) => done > 0);
  expect(job.state).toBe('running');
  return job;
}

test('Cancel stops an import between two runs of rows, and the same file then does the rest', async () => {
  const company = await rig.newCompany();
  const { jobId } = await importUnderWay(company.call);
  await expectRefusal((await company.as(roleIds.owner))(jobs.cancel, { jobId }), 'jobNotFound');
  const { state, done } = await company.call(jobs.cancel, { jobId });
  expect([state, done < total]).toEqual(['cancelled', true]);
  expect((await company.call(imports.latest)).job.jobId).toBe(jobId);

  const { report } = await importFile(company.call, manyPeople(total));
  expect(report.counts).toMatchObject({ unchanged: done, created: total - done });
  expect((await company.log({ event: 'importEnded' }))[1].detail).toMatchObject({
    cancelled: true,
    created: done,
  });
});

test('an import survives a restart, and neither repeats a row nor forgets one that it has seen', async () => {
  const first = await startService();
  const company = await newCompany(first);
  const key = await company.keyFor(roleIds.owner);
  const content = `${manyPeople(total).replace('person5@', 'not an address ')}\nperson1,Twice,,`;
  const job = await importUnderWay(clientFor(first.url, key), content);
  await first.close();

  const second = await startService({ database: first.database, dataKey: first.dataKey });
  const call = clientFor(second.url, key);
  const { report } = await finished(call, job);
  expect(report.counts).toEqual({ created: total - 1, updated: 0, unchanged: 0, refused: 2 });
  expect((await download(call, report.refusedFile)).toString().match(/^\ufeff?\w+/gm)).toEqual([
    '\ufeffLine',
    '7',
    String(total + 2),
  ]);
  expect((await verifyChain(second.runtime.read(company.caller))).intact).toBe(true);
  await second.close();
});

test('of two instances on one database, one does the job, and later uploads do not take its file', async () => {
  const first = await startService();
  const company = await newCompany(first);
  const second = await startService({ database: first.database, dataKey: first.dataKey });
  const job = await importUnderWay(company.call);
  for (let uploads = 0; uploads < 5; uploads += 1) await uploadFile(company.call, 'username');
  // A commit of its own makes the second instance look for work.
  await second.runtime.transact(company.caller, undefined, async () => undefined);
  expect((await finished(company.call, job)).report.counts).toMatchObject({
    created: total,
    unchanged: 0,
  });
  await Promise.all([first.close(), second.close()]);
}, 120_000);

test('a job stops when the key that started it is revoked', async () => {
  const company = await rig.newCompany();
  await importUnderWay(await company.as(roleIds.userManager));
  const { keyId } = (await company.call(apiKeys.list)).rows.find(
    ({ roleId }) => roleId === roleIds.userManager,
  );
  await company.call(apiKeys.revoke, { keyId });
  await expect
    .poll(() => company.log({ event: 'importEnded' }), { timeout: 20_000 })
    .toMatchObject([{ reason: 'jobNoLongerAllowed' }]);
  expect((await company.call(users.counts)).all).toBeLessThan(total);
});

test('jobs and their files are dropped after a day', async () => {
  const { call } = await rig.newCompany();
  const { jobId, report } = await importFile(call, 'username,email\na,bad');
  await runScheduledTasks(compose(rig.runtime));
  await download(call, report.refusedFile);
  rig.clock.now += day + 1;
  await runScheduledTasks(compose(rig.runtime));
  await expectRefusal(call(jobs.get, { jobId }), 'jobNotFound');
  await expectRefusal(download(call, report.refusedFile), 'fileNotFound');
});

test.runIf(inject('postgres'))('a claim is renewed while a task is held up', async () => {
  const service = await startService();
  const { runtime, clock } = service;
  const { caller } = await newCompany(service);
  const held = Promise.withResolvers();
  const kind = { name: 'slow', permission: 'installation.manage', run: () => held.promise };
  const task = vi.fn(() => held.promise);
  await runtime.transact({ ...caller, actor: serviceActor }, undefined, (context) =>
    startJob(context, kind, null),
  );

  const timers = vi.spyOn(globalThis, 'setTimeout');
  const application = {
    ...compose(runtime),
    workers: [],
    jobKinds: [kind],
    scheduledTasks: [task],
  };
  const runner = new JobRunner(application, pino({ level: 'error' }));
  const [startTasks] = timers.mock.calls.find(([, wait]) => wait === 60_000);
  timers.mockRestore();
  onTestFinished(() => (held.resolve(), runner.stop().finally(service.close)));
  startTasks();
  await vi.waitUntil(() => task.mock.calls.length, 30_000);

  clock.now += 10_000;
  const claim = () => runtime.installation.selectFrom('jobs').select('claimedUntil').execute();
  await expect.poll(claim, { timeout: 30_000 }).toEqual([{ claimedUntil: clock.now + 15_000 }]);
});
