import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { randomBytes } from 'node:crypto';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { readLines, writeLines } from '#internal/service/hosting/backups/file.ts';
import { manifestIn } from '#internal/service/hosting/backups/load.ts';
import { fc } from '#tests/rigs/seeded.ts';

const folder = mkdtempSync(path.join(tmpdir(), 'lanyard-backup-'));
const file = path.join(folder, 'sound');
const password = 'pässwörd 🔑';
// One file for all, since each opening costs a derivation of the key. It spans several of age's parts.
const lines = [
  ...(await fc.sample(
    fc.array(fc.oneof(fc.string({ unit: 'binary' }), fc.integer(), fc.constant(null))),
  )),
  [
    'line\u2028paragraph\u2029feed\nreturn\r',
    '🙂'.repeat(50_000),
    randomBytes(150_000).toString('base64'),
  ],
];

beforeAll(() => writeLines(file, password, lines));
afterAll(() => rmSync(folder, { recursive: true }));

const refusalOf = (name, secret = password) =>
  Array.fromAsync(readLines(name, secret)).then(
    () => 'read',
    ({ failure }) => failure.error,
  );

test('any lines come back as they were, from a file that only its owner may read', async () => {
  expect(await Array.fromAsync(readLines(file, password))).toEqual(lines);
  if (process.platform !== 'win32') expect(statSync(file).mode & 0o777).toBe(0o600);
});

test.for([
  ['cut short', (bytes) => bytes.subarray(0, -20_000), 'backupDamaged'],
  ['changed in one bit', (bytes) => bytes.with(100_000, bytes[100_000] ^ 1), 'backupDamaged'],
  ['cut in its header', (bytes) => bytes.subarray(0, 40), 'backupDamaged'],
  ['empty', () => '', 'notABackup'],
])('a file that is %s is refused', async ([, spoil, error]) => {
  const spoilt = path.join(folder, 'spoilt');
  writeFileSync(spoilt, spoil(readFileSync(file)));
  expect(await refusalOf(spoilt)).toBe(error);
});

test('a wrong password, a missing file and a folder each get their own cause', async () => {
  expect(await refusalOf(file, 'another')).toBe('backupPasswordWrong');
  await expect(readLines(`${file}.none`, password).next()).rejects.toThrow('no such file');
  await expect(readLines(folder, password).next()).rejects.toThrow('it is a folder');
});

test('a backup that is interrupted leaves no half, and spoils no file that was there', async () => {
  const [names, bytes] = [readdirSync(folder), readFileSync(file, 'base64')];
  function* interrupted() {
    yield* lines;
    throw new Error('Cancelled');
  }
  await expect(writeLines(file, password, interrupted())).rejects.toThrow(/^Cancelled$/);
  expect([readdirSync(folder), readFileSync(file, 'base64')]).toEqual([names, bytes]);
});

test('any other first line is no backup, and a later format is too new', () => {
  fc.assert(
    fc.property(fc.jsonValue(), (line) => {
      expect(() => manifestIn(line, 'FILE', [])).toThrow('FILE is not a Lanyard backup.');
    }),
  );
  expect(() => manifestIn({ format: 2 }, 'FILE', [])).toThrow('newer Lanyard');
});
