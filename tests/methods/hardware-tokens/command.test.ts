import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { lanyardIn } from '#tests/rigs/command.ts';
import cases from './cases/expected-tokens.json' with { type: 'json' };
import { rfcKey } from './devices.ts';

const profile = mkdtempSync(path.join(tmpdir(), 'lanyard-tokens-'));
const lanyard = lanyardIn(profile, { DBUS_SESSION_BUS_ADDRESS: 'disabled:' });
const importing = (file, flags, input) =>
  lanyard.run(
    ['import', 'tokens', path.resolve(import.meta.dirname, 'cases', file), ...flags],
    input,
  );

beforeAll(() => lanyard.init());
afterAll(() => rmSync(profile, { recursive: true, force: true }));

test.for(cases)(
  '$file gives its rows and its error lines',
  async ({ file, password, rows, errorLines }) => {
    const flags = ['--dry-run', '--json', ...(password ? ['--password-stdin'] : [])];
    const { stdout, code } = await importing(file, flags, password && `${password}\n`);
    expect(JSON.parse(stdout)).toEqual({
      ...{ created: rows.length, updated: 0, unchanged: 0 },
      rows: rows.map((row) => ({ period: null, counter: null, ...row })),
      errors: errorLines.map((line) => ({ line, message: expect.any(String) })),
    });
    expect(code).toBe(Math.min(errorLines.length, 1));
  },
);

test('what a file does not say is asked for, and a real run adds its tokens once', async () => {
  const file = path.join(profile, 'duo.csv');
  writeFileSync(file, `D-1,${rfcKey}\n`);
  expect(await importing(file, [])).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('Give --type'),
  });
  expect((await importing(file, ['--type', 'totp'])).stdout).toMatch(/^1 created/);
  expect((await importing(file, ['--type', 'totp'])).stdout).toMatch(/ 1 unchanged/);
});
