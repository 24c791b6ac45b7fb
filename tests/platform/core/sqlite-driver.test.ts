import Sqlite from 'better-sqlite3';
import { sql } from 'kysely';
import { existsSync, fstatSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setImmediate as nextTurn, setTimeout as pause } from 'node:timers/promises';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { connect } from '#service/platform/core';

const disk = vi.hoisted(() => ({ held: undefined }));
vi.mock('node:fs', async (importOriginal) => {
  const fs = await importOriginal();
  const fdatasync = (descriptor, done) =>
    disk.held ? disk.held.push({ descriptor, done }) : fs.fdatasync(descriptor, done);
  return { ...fs, fdatasync };
});

let file, db;

beforeEach(async () => {
  file = path.join(mkdtempSync(path.join(tmpdir(), 'lanyard-driver-')), 'lanyard.db');
  db = (await connect({ file })).installation;
  await sql`create table people (company_id text, id integer primary key, name text, photo blob)`.execute(
    db,
  );
  await sql`create index people_by_company on people (company_id)`.execute(db);
  await sql`with recursive n (i) as (select 1 union all select i + 1 from n where i < 2500)
    insert into people select 'ours', i, 'Person ' || i, x'00ff' from n`.execute(db);
});

afterEach(async () => {
  disk.held = undefined;
  await db.destroy();
  expect(existsSync(`${file}-wal`)).toBe(false);
  rmSync(path.dirname(file), { recursive: true });
});

const nameOf = async (id) =>
  (await db.selectFrom('people').select('name').where('id', '=', id).executeTakeFirst()).name;
const rename = (handle, name) =>
  handle.updateTable('people').set({ name }).where('id', '=', 1).execute();

test('lookups and writes overtake long reads, however many there are', async () => {
  const ended = [];
  const long = Array.from({ length: 4 }, () =>
    sql`select count(*) as pairs from people a, people as b
      where a.company_id = 'ours' and a.id + b.id = 2501`
      .execute(db)
      .finally(() => ended.push('long')),
  );
  await nextTurn();
  await rename(db, 'Ana');
  ended.push(await nameOf(1));
  for (const { rows } of await Promise.all(long)) expect(rows).toEqual([{ pairs: 2500 }]);
  expect(ended[0]).toBe('Ana');
});

test('a long read gives the same values and errors as a lookup, and sees the last commit', async () => {
  const everyone = db.selectFrom('people').selectAll().orderBy('id');
  await everyone.execute();
  await rename(db, 'Zoë');
  const rows = await everyone.execute();
  expect(rows).toHaveLength(2500);
  expect(rows[0]).toStrictEqual(await everyone.where('id', '=', 1).executeTakeFirst());
  expect(await everyone.where('photo', '=', Buffer.from([0, 255])).execute()).toHaveLength(2500);
  await expect(sql`select json(name) from people`.execute(db)).rejects.toMatchObject({
    code: 'SQLITE_ERROR',
    message: 'malformed JSON',
  });
});

test('a read neither waits for a transaction nor sees into it', async () => {
  const undone = db.transaction().execute(async (transaction) => {
    await rename(transaction, 'Ana');
    expect(await nameOf(1)).toBe('Person 1');
    expect(await db.selectFrom('people').select('id').where('name', '=', 'Ana').execute()).toEqual(
      [],
    );
    throw new Error('undone');
  });
  await expect(undone).rejects.toThrow('undone');
  expect(await nameOf(1)).toBe('Person 1');
});

test('while another process has the write lock, reads go on and writes wait their turn', async () => {
  const other = new Sqlite(file);
  other.exec('begin immediate');
  const append = (handle, text) => sql`update people set name = name || ${text}`.execute(handle);
  let ended = 0;
  const writes = [
    db.transaction().execute((handle) => append(handle, ' Ana')),
    append(db, ' Bo'),
  ].map((write) => write.finally(() => (ended += 1)));
  await pause(20);
  expect([await nameOf(1), ended]).toEqual(['Person 1', 0]);
  other.exec('commit').close();
  await Promise.all(writes);
  // Writes that begin together have no order.
  expect(['Person 1 Ana Bo', 'Person 1 Bo Ana']).toContain(await nameOf(1));
});

test('a write is confirmed only by a sync that began after it, and a slow disk holds up no lookup', async () => {
  const [syncs, confirmed] = [(disk.held = []), []];
  const write = (name) =>
    db
      .transaction()
      .execute((handle) => rename(handle, name))
      .then(() => confirmed.push(name));
  const first = write('Ana');
  await vi.waitFor(() => expect(syncs).toHaveLength(1));
  expect(fstatSync(syncs[0].descriptor).ino).toBe(statSync(`${file}-wal`).ino);
  const others = [];
  for (const name of ['Bo', 'Cy']) {
    others.push(write(name));
    await vi.waitFor(async () => expect(await nameOf(1)).toBe(name));
  }
  expect(confirmed).toEqual([]);

  syncs[0].done(null);
  await first;
  await vi.waitFor(() => expect(syncs).toHaveLength(2));
  expect(confirmed).toEqual(['Ana']);
  syncs[1].done(null);
  await Promise.all(others);
  expect(syncs).toHaveLength(2);
});

test('a write that the disk does not confirm is not confirmed, and the next one is tried', async () => {
  const syncs = (disk.held = []);
  const failing = rename(db, 'Ana').catch(({ message }) => message);
  await vi.waitFor(() => expect(syncs).toHaveLength(1));
  disk.held = undefined;
  syncs[0].done(new Error('EIO'));
  expect(await failing).toMatch('the disk did not confirm');
  await rename(db, 'Bo');
  expect(await nameOf(1)).toBe('Bo');
});

test('a long run of lookups lets other work be heard', async () => {
  let isHeard = false;
  setTimeout(() => (isHeard = true), 1);
  for (let count = 0; !isHeard && count < 100_000; count += 1) await nameOf(1);
  expect(isHeard).toBe(true);
});

test('the log starts over under writes that never pause', async () => {
  const sizeOf = (name) => statSync(name).size / 2 ** 20;
  for (let round = 0; round < 200; round += 1)
    await sql`update people set photo = randomblob(1000000) where id = 1`.execute(db);
  expect(sizeOf(`${file}-wal`)).toBeLessThan(150);
});
