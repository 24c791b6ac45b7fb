import { mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { writeSheet } from '#service/platform/sheets';
import expected from '#tests/people/imports/cases/expected-users.json' with { type: 'json' };
import { lanyardIn } from '#tests/rigs/command.ts';

const home = mkdtempSync(path.join(tmpdir(), 'lanyard-import-'));
const lanyard = lanyardIn(home, { DBUS_SESSION_BUS_ADDRESS: 'disabled:' });
const caseFile = (name) => path.join(import.meta.dirname, '../people/imports/cases', name);

function fileWith(name, content) {
  writeFileSync(path.join(home, name), content);
  return path.join(home, name);
}

beforeAll(() => lanyard.init());
afterAll(() => rmSync(home, { recursive: true, force: true }));

test.for(expected)(
  '$file gives its rows and its error lines',
  async ({ file, rows, errorLines }) => {
    const { stdout, code } = await lanyard.run([
      'import',
      'users',
      caseFile(file),
      '--dry-run',
      '--json',
    ]);
    const printed = JSON.parse(stdout);
    expect(printed).toMatchObject({ created: rows.length, updated: 0, unchanged: 0, rows });
    expect(printed.errors.map(({ line }) => line)).toEqual(errorLines);
    expect(code).toBe(errorLines.length > 0 ? 1 : 0);
  },
);

test('a workbook is imported once, with absent values as null', async () => {
  const parts = await Array.fromAsync(
    writeSheet('xlsx', ['login', 'firstName'], [[['kim', 'Kim']]]),
  );
  const file = fileWith('people.xlsx', Buffer.concat(parts));
  const row = {
    userName: 'kim',
    firstName: 'Kim',
    lastName: null,
    email: null,
    mobile: null,
    active: null,
    groups: [],
  };
  expect(await lanyard.json(['import', 'users', file])).toEqual({
    created: 1,
    updated: 0,
    unchanged: 0,
    errors: [],
    rows: [row],
  });
  expect((await lanyard.run(['import', 'users', file])).stdout).toBe(
    '0 created, 0 updated, 1 unchanged, 0 refused.\n',
  );
  expect((await lanyard.json(['audit', 'verify'])).intact).toBe(true);
});

test('unknown columns are asked for and can be named, and refused rows can be saved', async () => {
  const file = fileWith('odd.csv', 'Wer,Was,Post\nana,x,bad\n');
  expect((await lanyard.run(['import', 'users', file])).stderr).toMatch(
    /user name.*--columns\.\n$/s,
  );
  const refused = path.join(home, 'refused.csv');
  const { stdout, code } = await lanyard.run([
    'import',
    'users',
    file,
    '--columns',
    'userName,-,email',
    '--refused',
    refused,
  ]);
  expect([stdout, code]).toEqual([
    expect.stringMatching(/^Columns left out: Was.\nLine 2: Email/),
    1,
  ]);
  expect(readFileSync(refused, 'utf8')).toMatch(/^2,Email.*,ana,x,bad/m);
});

test('a missing file, a folder and a file past 100 MB each get one sentence', async () => {
  const large = fileWith('large.csv', 'username\n');
  truncateSync(large, 100 * 2 ** 20 + 1);
  for (const [file, cause] of [
    [path.join(home, 'none.csv'), 'no such file'],
    [home, 'is a folder'],
    [large, '100 MB'],
  ]) {
    const { stdout, stderr, code } = await lanyard.run(['import', 'users', file, '--json']);
    expect([stdout, stderr.trim().split('\n'), code]).toEqual([
      '',
      [expect.stringContaining(cause)],
      1,
    ]);
  }
});

test('a row that only deactivates its person says so, as text and as JSON', async () => {
  const bringIn = (row, ...flags) =>
    lanyard.run([
      'import',
      'users',
      fileWith('hr.csv', `username,status,email\n${row}\n`),
      ...flags,
    ]);
  await bringIn('leaver,active,');
  const preview = JSON.parse((await bringIn('leaver,disabled,none', '--dry-run', '--json')).stdout);
  expect(preview).toMatchObject({ updated: 1, errors: [], notes: [{ line: 2 }] });
  expect((await bringIn('leaver,disabled,none')).stdout).toContain('Line 2: Becomes inactive');
});

test('--code-page says how a file that is not Unicode is read, and an unknown one is refused', async () => {
  const file = fileWith('mac.csv', Buffer.from('login,firstName\nml,Mar\x92a\n', 'latin1'));
  const args = ['import', 'users', file, '--dry-run', '--code-page'];
  expect((await lanyard.json([...args, 'macintosh'])).rows).toMatchObject([{ firstName: 'María' }]);
  const { code, stderr } = await lanyard.run([...args, 'klingon']);
  expect([code, stderr]).toEqual([
    1,
    expect.stringContaining('"klingon" encoding is not supported'),
  ]);
});
