// Long work at two sizes, while a nurse's badge is looked up and someone else writes.
import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { epcs, isNpi } from '#contract/epcs';
import { backups } from '#contract/hosting/backups';
import { badges } from '#contract/methods/badges';
import { hardwareTokens } from '#contract/methods/hardware-tokens';
import { audit } from '#contract/people/audit';
import { imports } from '#contract/people/imports';
import { roleIds } from '#contract/people/roles';
import { users, userStatus } from '#contract/people/users';
import { jobs } from '#contract/platform/jobs';
import { devices } from '#contract/sync/devices';
import { clientFor, lanyardIn, owner } from '#tests/rigs/command.ts';
import { uploadFile } from '#tests/rigs/files.ts';
import { newHospital } from './hospital.ts';
import { timed } from './timing.ts';

const sizes = [10_000, 100_000];
const badge = { identifier: 'HqaGcQ==' };

const csv = (header, count, row) =>
  [header, ...Array.from({ length: count }, (_, index) => row(index))].join('\n');

const npiOf = (index) =>
  Array.from({ length: 10 }, (_, digit) => `${910_000_000 + index}${digit}`).find(isNpi);

/** Scattered, since names in order would all land on the same few pages of each index. */
const nameOf = (index) => `${((index * 2654435761) % 2 ** 32).toString(36)}.${index}`;

const people = (count, lastName) =>
  csv(
    'User name,First name,Last name,Email,Department,Groups',
    count,
    (index) =>
      `${nameOf(index)},Ana,${lastName} ${nameOf(index)},${nameOf(index)}@harbour.example,Ward ${lastName},${lastName} ${index % 20}`,
  );

function workOn({ call, lanyard, home, size }) {
  const ended = async (job, outcome, count) => {
    while (job.state === 'running')
      job = await pause(50).then(() => call(jobs.get, { jobId: job.jobId }));
    if (job.state !== 'done' || (outcome && job.report.counts[outcome] !== count))
      throw new Error(`A job ended as ${JSON.stringify(job).slice(0, 600)}`);
  };
  const importing = (operation, file, outcome, count) => async () =>
    ended(await call(operation, { fileId: await uploadFile(call, file) }), outcome, count);
  const [tenth, file] = [size / 10, path.join(home, 'people.csv')];
  writeFileSync(file, people(size, 'Moreau'));
  const roster = csv('User name,NPI', size / 20, (index) => `${nameOf(index)},${npiOf(index)}`);
  const tokens = csv(
    'Serial,Secret,Type',
    tenth,
    (index) => `T${index},${'3132333435'.repeat(3)}${1e9 + index},TOTP`,
  );
  const computers = csv(
    'Device name,Serial,Users',
    tenth / 2,
    (index) => `PC-${index},S${index},${nameOf(index)}`,
  );
  return {
    'Verifying the audit log': async () => ended(await call(audit.verify)),
    'A backup': async () => ended(await call(backups.start)),
    'An import that adds people': importing(imports.start, people(size, 'Díaz'), 'created', size),
    'An import that updates them': importing(imports.start, people(size, 'Okoro'), 'updated', size),
    'An import by the command': () => lanyard.run(['import', 'users', file]).then(succeeded),
    'A roster import': importing(epcs.startImport, roster, 'created', size / 20),
    'A token import': importing(hardwareTokens.startImport, tokens, 'created', tenth),
    'A device import': importing(devices.startImport, computers, 'created', tenth / 2),
    async 'Offboarding one in a hundred, and activating them again'() {
      const { rows } = await call(users.list, {
        search: 'sample.example',
        roleId: roleIds.user,
        pageSize: size / 100,
      });
      const uniqueUserIdList = rows.map(({ uniqueUserId }) => uniqueUserId);
      await call(users.offboard, { uniqueUserIdList });
      await call(users.setStatus, { uniqueUserIdList, status: userStatus.active });
    },
  };
}

function succeeded({ code, stderr }) {
  if (code !== 0) throw new Error(stderr);
}

/** The longest that each probe took, called over and over while the work ran. */
async function watched(work, probes) {
  let isOver = false;
  const watching = Object.entries(probes).map(async ([name, { everyMs, probe }]) => {
    let longest = 0;
    for (; !isOver; await pause(everyMs)) longest = Math.max(longest, await timed(probe));
    return [name, longest];
  });
  const time = await timed(work).finally(() => (isOver = true));
  return { time, ...Object.fromEntries(await Promise.all(watching)) };
}

export async function timeJobs(home, size, isWanted = () => true) {
  const lanyard = lanyardIn(home);
  const figures = {};
  const backup = [`${home}.backup`, '--password-stdin', '--overwrite'];
  const command = (name, to) =>
    lanyardIn(to)
      .run([name, ...backup], owner.password)
      .then(succeeded);
  if (isWanted('A restore')) {
    await command('backup', home);
    figures['A restore'] = { time: await timed(() => command('restore', `${home}-restored`)) };
    rmSync(`${home}-restored`, { recursive: true });
  }

  const key = await lanyard.apiKey();
  const { url, stop } = await lanyard.serve();
  try {
    const call = clientFor(url, key);
    return { ...figures, ...(await watchEach({ call, lanyard, home, size }, isWanted)) };
  } finally {
    await stop();
  }
}

async function watchEach({ call, lanyard, home, size }, isWanted = () => true) {
  const figures = {};
  const { uniqueUserId } = await call(users.add, { userName: 'nurse', firstName: 'Noor' });
  await call(badges.enrol, { uniqueUserId, ...badge, sourceType: 'Reader' });
  let edits = 0;
  const probes = {
    lookUp: { everyMs: 20, probe: () => call(badges.lookUp, badge) },
    write: {
      everyMs: 200,
      probe: () => call(users.edit, { uniqueUserId, department: `Ward ${(edits += 1)}` }),
    },
  };
  await watched(() => pause(500), probes);
  for (const [name, work] of Object.entries(workOn({ call, lanyard, home, size })))
    if (isWanted(name)) figures[name] = await watched(work, probes);
  return figures;
}

export async function measureJobs(scratch) {
  const runs = [];
  for (const size of sizes) {
    const home = path.join(scratch, `jobs-${size}`);
    await lanyardIn(home).init();
    await lanyardIn(home).json(['sample', '--users', String(size), '--everything']);
    runs.push(await timeJobs(home, size));
    rmSync(home, { recursive: true });
  }
  const [few, many] = runs;
  return Object.entries(many).flatMap(([name, { time, lookUp, write }]) => [
    { name, ours: time, against: 'the same for 10,000', theirs: few[name].time, limit: 12 },
    ...(lookUp === undefined
      ? []
      : [
          {
            name: '  The longest badge lookup meanwhile',
            ours: Math.max(lookUp, few[name].lookUp),
            limit: 100,
          },
          { name: '  The longest write meanwhile', ours: Math.max(write, few[name].write) },
        ]),
  ]);
}

export async function measureDistantJobs(scratch) {
  const [home, size] = [path.join(scratch, 'jobs-postgres'), sizes[0]];
  const { lanyard, serve, remove } = await newHospital(home, { engine: 'postgres', users: size });
  try {
    const { call } = await serve({ roundTripMs: 2 });
    const figures = await watchEach({ call, lanyard, home: scratch, size });
    return Object.entries(figures).flatMap(([name, { time, lookUp, write }]) => [
      { name: `${name}, with PostgreSQL 2 ms away`, ours: time },
      { name: '  The longest badge lookup meanwhile', ours: lookUp, limit: 100 },
      { name: '  The longest write meanwhile', ours: write },
    ]);
  } finally {
    await remove();
  }
}
