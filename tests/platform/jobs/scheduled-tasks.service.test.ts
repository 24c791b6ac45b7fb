import { pino } from 'pino';
import { expect, inject, onTestFinished, test, vi } from 'vitest';
import { refusal, wordsOf } from '#contract/platform/core';
import { server } from '#contract/platform/server';
import { dashboard } from '#contract/support/dashboard';
import { compose } from '#service/compose';
import {
  runScheduledTasks,
  JobRunner,
  named,
  serviceActor,
  startJob,
} from '#service/platform/core';
import { minute, newCompany, startService } from '#tests/rigs/service.ts';

async function installation() {
  const rig = await startService();
  const host = await newCompany(rig, { runsInstallation: true });
  const customer = await newCompany(rig);
  const runners = [];
  onTestFinished(() => Promise.all(runners.map((runner) => runner.stop())).finally(rig.close));
  const logged = [];

  /** A second runner, with only these parts. Gives what begins its round of scheduled tasks. */
  function startRunner(parts) {
    const application = { ...compose(rig.runtime), workers: [], jobKinds: [], ...parts };
    const log = pino({}, { write: (line) => logged.push(JSON.parse(line)) });
    const timers = vi.spyOn(globalThis, 'setTimeout');
    runners.push(new JobRunner(application, log));
    const [startTasks] = timers.mock.calls.find(([, wait]) => wait === minute);
    timers.mockRestore();
    return startTasks;
  }
  return { rig, host, customer, logged, startRunner };
}

const failing = async ({ call }) => (await call(server.failedTasks)).rows;
const waiting = async ({ call }) =>
  (await call(dashboard.attention)).rows.find(({ kind }) => kind === 'failedTasks')?.count ?? 0;
const eventually = (read) => expect.poll(read, { timeout: 30_000 });

test('a scheduled task that throws skips nothing, and is shown until it next succeeds', async () => {
  const { rig, host, customer } = await installation();
  const later = vi.fn(async () => undefined);
  let isBroken = true;
  const scheduledTasks = named({
    async oldJobs({ db }) {
      if (!isBroken) return;
      await db.updateTable('companies').set({ name: 'Half done' }).execute();
      throw new Error('no such column');
    },
    backup: later,
  });
  const round = () => runScheduledTasks({ ...compose(rig.runtime), scheduledTasks });
  await round();
  expect(later).toHaveBeenCalledTimes(2);

  const since = new Date(rig.clock.now).toISOString();
  rig.clock.now += 60 * minute;
  await round();
  const failedAt = new Date(rig.clock.now).toISOString();
  const row = { task: 'oldJobs', companyName: 'Harbour General', since, failedAt };
  // A fault's own words may quote anything, so they are for whoever runs the installation.
  expect(await failing(customer)).toMatchObject([{ ...row, detail: null }]);
  expect(await failing(host)).toMatchObject(Array(2).fill({ ...row, detail: 'no such column' }));
  expect([await waiting(host), await waiting(customer)]).toEqual([2, 1]);
  expect((await host.call(server.details)).concerns.join()).toMatch(/scheduled task/);

  isBroken = false;
  await round();
  expect([await failing(host), await waiting(host)]).toEqual([[], 0]);
});

test('every real scheduled task has words, and succeeds', async () => {
  const { rig, host } = await installation();
  const application = compose(rig.runtime);
  const names = application.scheduledTasks.map(({ name }) => name);
  expect(Object.keys(wordsOf('console').tasks.names)).toEqual(expect.arrayContaining(names));
  await runScheduledTasks(application);
  expect(await failing(host)).toEqual([]);
});

test('a failure is logged with its task and its company', async () => {
  const { customer, logged, startRunner } = await installation();
  startRunner({
    scheduledTasks: named({ backup: () => Promise.reject(refusal('storageFull')) }),
  })();
  await eventually(() => failing(customer)).toMatchObject([
    { cause: expect.stringContaining('disk') },
  ]);
  expect(logged).toContainEqual(
    expect.objectContaining({ task: 'backup', companyId: customer.caller.companyId }),
  );
});

test('workers run, and jobs are claimed, in the midst of the scheduled tasks', async () => {
  const { startRunner } = await installation();
  const order = [];
  const kind = { name: 'quick', permission: 'installation.manage', run: vi.fn() };
  const start = (context) => startJob({ ...context, actor: serviceActor }, kind, null);
  const step = async () => void order.push('task');
  const worker = async () => void order.push(kind.run.mock.calls.length ? 'both' : 'worker');
  const scheduledTasks = [start, ...Array(30).fill(step)];
  startRunner({ scheduledTasks, workers: [worker], jobKinds: [kind] })();
  await eventually(() => order.filter((one) => one === 'task').length).toBe(60);
  expect(order.slice(0, order.lastIndexOf('task'))).toContain('both');
});

// SQLite has one connection, which a scheduled task holds.
test.runIf(inject('postgres'))('nor do they wait for a task that is held up', async () => {
  const { startRunner } = await installation();
  const held = Promise.withResolvers();
  onTestFinished(() => held.resolve());
  const [task, worker] = [vi.fn(() => held.promise), vi.fn(async () => undefined)];
  startRunner({ scheduledTasks: [task], workers: [worker] })();
  await vi.waitUntil(() => task.mock.calls.length, 30_000);
  const before = worker.mock.calls.length;
  await eventually(() => worker.mock.calls.length).toBeGreaterThan(before + 1);
});

test('a worker that throws or hangs holds up no other, and its failure is shown', async () => {
  const { rig, host, customer, startRunner } = await installation();
  let isBroken = true;
  const messages = vi.fn(async () => undefined);
  const workers = named({
    syncs() {
      if (isBroken) throw new Error('no such table');
      return Promise.resolve();
    },
    provisioning: (_, stopping) => new Promise((end) => stopping.addEventListener('abort', end)),
    messages,
  });
  startRunner({ workers });
  await eventually(() => failing(host)).toMatchObject([{ task: 'syncs', detail: 'no such table' }]);
  await eventually(() => messages.mock.calls.length).toBeGreaterThan(1);
  expect(await failing(customer)).toEqual([]);

  isBroken = false;
  rig.clock.now += 2 * minute;
  await eventually(() => failing(host)).toEqual([]);
});
