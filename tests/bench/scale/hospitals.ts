// Two companies that `sample --everything` has filled, each served from a copy of its database.
import { cpSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import pg from 'pg';
import { lanyardIn } from '#tests/rigs/command.ts';
import { newPostgres } from '#tests/rigs/postgres.ts';

export const sizes = [10_000, 100_000];

/** The desk's keychain lasts for one run, and a sample may be kept for the next. */
export const withKey = { LANYARD_DATA_KEY: Buffer.alloc(32, 'sample').toString('base64') };

/** Fills a sample, unless an earlier run has left it in `kept`. */
async function fillOnce(mark, lanyard, size, before) {
  if (existsSync(mark)) return;
  await before();
  await lanyard.init();
  await lanyard.json(['sample', '--users', String(size), '--everything']);
  writeFileSync(mark, '');
}

export async function onSqlite({ kept, scratch }, size) {
  const [original, home] = [path.join(kept, `sqlite-${size}`), path.join(scratch, `copy-${size}`)];
  const remove = (folder) => rmSync(folder, { recursive: true, force: true });
  await fillOnce(`${original}.filled`, lanyardIn(original, withKey), size, () => remove(original));
  cpSync(original, home, { recursive: true });
  return { home, lanyard: lanyardIn(home, withKey), remove: () => remove(home) };
}

export async function onPostgres({ kept, scratch }, size) {
  const keptIn = path.join(kept, `postgres-${size}`);
  const server = await newPostgres({ isDurable: true, keptIn });
  const run = async (database, ...statements) => {
    const client = new pg.Client(`${server.url}/${database}`);
    await client.connect();
    for (const statement of statements) await client.query(statement);
    await client.end();
  };
  const lanyardOn = (database) =>
    lanyardIn(path.join(scratch, `${database}-${size}`), {
      LANYARD_DATABASE_URL: `${server.url}/${database}`,
      ...withKey,
    });
  const renew = (name, how = '') =>
    run('postgres', `drop database if exists ${name}`, `create database ${name} ${how}`);
  await fillOnce(`${keptIn}.filled`, lanyardOn('original'), size, () => renew('original'));
  await renew('copy', 'template original strategy file_copy');
  // It migrates the copy. Autovacuum would then do the same as this, at a time of its own choosing.
  await lanyardOn('copy').apiKey();
  await run('copy', 'vacuum analyze');
  return { lanyard: lanyardOn('copy'), remove: server.stop };
}
