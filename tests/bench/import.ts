import Sqlite from 'better-sqlite3';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { imports } from '#contract/people/imports';
import { jobs } from '#contract/platform/jobs';
import { inventedPerson } from '#internal/service/people/sample/invented-people.ts';
import { newUserRow } from '#service/people/users';
import { tuning } from '#internal/service/platform/core/database/sqlite.ts';
import { csvText } from '#service/platform/sheets';
import { clientFor, lanyardIn, owner } from '#tests/rigs/command.ts';
import { launchConsole, signIn } from '#tests/rigs/electron.ts';
import { uploadFile } from '#tests/rigs/files.ts';
import { median, timed } from './timing.ts';

const rounds = 3;

/** Each has a phone of their own, written as people write it. */
function peopleNumbering(count) {
  return Array.from({ length: count }, (_, index) => {
    const line = String(2_000_000 + index);
    return { ...inventedPerson(index + 1), mobile: `(312) ${line.slice(0, 3)}-${line.slice(3)}` };
  });
}

async function newProfile(scratch, name) {
  const home = path.join(scratch, name);
  const lanyard = lanyardIn(home);
  await lanyard.init();
  return { home, key: await lanyard.apiKey() };
}

/** Finished rows go into Lanyard's own table in one transaction, and the trigram index is filled afterwards. */
async function timeBareInsert({ home }, people) {
  const database = new Sqlite(path.join(home, 'lanyard.db'));
  // The service's own settings, so that neither side is favoured.
  for (const setting of tuning) database.pragma(setting);
  database.exec('drop trigger users_search_insert');
  const companyId = database.prepare('select company_id from companies').pluck().get();
  const rows = people.map((person, index) => ({
    ...newUserRow(person, Date.now() + index),
    companyId,
  }));
  const fields = Object.keys(rows[0]);
  const columns = fields.map((field) => field.replace(/[A-Z]/g, '_$&').toLowerCase());
  const insert = database.prepare(
    `insert into users (${columns}) values (${fields.map(() => '?')})`,
  );
  const values = rows.map(Object.values);
  const time = await timed(
    database.transaction(() => {
      for (const row of values) insert.run(row);
      database.exec("insert into users_search (users_search) values ('rebuild')");
    }),
  );
  database.close();
  return time;
}

/** From the first byte of the upload to the job's end, in the console's own service, with Users open. */
async function timeImport({ home, key }, people, outcome = 'created') {
  const file = csvText([
    [
      'User name',
      'First name',
      'Last name',
      'Email',
      'Mobile phone',
      'Employee number',
      'Department',
    ],
    ...people.map(Object.values),
  ]);
  const { app, page } = await launchConsole(home);
  try {
    // The update's console takes up the session of the import before it.
    if (outcome === 'created') await signIn(page, owner);
    await page.getByRole('link', { name: 'Users', exact: true }).click();
    const { port } = JSON.parse(readFileSync(path.join(home, 'preferences.json'), 'utf8'));
    const call = clientFor(`http://127.0.0.1:${port}`, key);
    const searchInWindow = () =>
      page.evaluate(() => window.lanyard.call('users.list', { search: 'okoro' }));

    const waits = [];
    const time = await timed(async () => {
      let job = await call(imports.start, { fileId: await uploadFile(call, file) });
      while (job.state === 'running') {
        await pause(250);
        waits.push(await timed(searchInWindow));
        job = await call(jobs.get, { jobId: job.jobId });
      }
      if (job.report?.counts[outcome] !== people.length)
        throw new Error(`The import ended as ${job.state}.`);
    });
    const peakKilobytes = await app.evaluate(
      ({ app }) =>
        app.getAppMetrics().find(({ name }) => name === 'Lanyard identity service').memory
          .peakWorkingSetSize,
    );
    return { time, longestWait: Math.max(...waits), megabytes: peakKilobytes / 1024 };
  } finally {
    await app.close();
  }
}

export async function measureImport(scratch) {
  const [few, many] = [peopleNumbering(10_000), peopleNumbering(100_000)];
  const renamed = many.map((one) => ({
    ...one,
    lastName: `${one.lastName}-Lee`,
    department: 'Float pool',
  }));
  const [bare, small, large, updates] = [[], [], [], []];
  for (let round = 0; round < rounds; round += 1) {
    bare.push(await timeBareInsert(await newProfile(scratch, `bare-${round}`), many));
    small.push(await timeImport(await newProfile(scratch, `few-${round}`), few));
    const profile = await newProfile(scratch, `many-${round}`);
    large.push(await timeImport(profile, many));
    updates.push(await timeImport(profile, renamed, 'updated'));
  }
  const name = 'Importing 100,000 users';
  const timeOf = (runs) => median(runs.map(({ time }) => time));
  const highest = (figure) => Math.max(...large.map((run) => run[figure]));
  return [
    { name, ours: timeOf(large), against: 'a bare insert', theirs: median(bare), limit: 3.5 },
    {
      name: 'Updating all of them',
      ours: timeOf(updates),
      against: 'adding them',
      theirs: timeOf(large),
      limit: 1.5,
    },
    { name, ours: timeOf(large), against: 'importing 10,000', theirs: timeOf(small), limit: 12 },
    {
      name: 'The longest search from the window meanwhile',
      ours: highest('longestWait'),
      limit: 1000,
    },
    { name: "The service's peak memory", ours: highest('megabytes'), unit: 'MB', limit: 250 },
  ];
}
