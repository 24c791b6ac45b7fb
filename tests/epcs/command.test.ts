import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { lanyardIn } from '#tests/rigs/command.ts';
import expected from './cases/expected-prescribers.json' with { type: 'json' };

const profile = mkdtempSync(path.join(tmpdir(), 'lanyard-prescribers-'));
const lanyard = lanyardIn(profile, { DBUS_SESSION_BUS_ADDRESS: 'disabled:' });

afterAll(() => rmSync(profile, { recursive: true, force: true }));

test('a roster gives its rows and its error lines, and a dry run leaves the real one its work', async () => {
  const people = path.join(profile, 'people.csv');
  writeFileSync(people, 'username,first name,last name\nzokafor,Zoë,Okafor\nmchen,Mei,Chen\n');
  await lanyard.init();
  await lanyard.json(['import', 'users', people]);
  const importing = [
    'import',
    'prescribers',
    path.join(import.meta.dirname, 'cases', expected.file),
  ];

  const { stdout, code } = await lanyard.run([...importing, '--dry-run', '--json']);
  expect(JSON.parse(stdout)).toEqual({
    ...{ created: 1, updated: 0, unchanged: 0 },
    rows: expected.rows.map((row) => ({ deaSuffix: null, ...row })),
    errors: expected.errorLines.map((line) => ({ line, message: expect.stringContaining('NPI') })),
  });
  expect(code).toBe(1);
  expect((await lanyard.run(importing)).stdout).toMatch(/^1 created/m);
});

test('the host confirms only what is waiting', async () => {
  const refusal = async (...args) => {
    const { code, stderr } = await lanyard.run(['epcs', ...args]);
    expect(code).toBe(1);
    return stderr;
  };
  expect(await refusal('confirm-rules')).toMatch(/proposal/);
  expect(await refusal('confirm-factors', 'zokafor')).toMatch(/waiting|waits/);
  expect(await refusal('confirm-factors', 'nobody')).toMatch(/not found/);
});
