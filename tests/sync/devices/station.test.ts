// The machine is a recording here: nothing in this file starts one of the system's programs.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { commandTypes, largestCommandOutput } from '#contract/sync/devices';
import { carryOut } from '#main/station/carry-out.ts';
import { collectLogs } from '#main/station/logs.ts';
import { runProgram } from '#main/station/programs.ts';
import { understand } from '#internal/service/sync/devices/file.ts';
import { understandManagedDevice } from '#internal/service/sync/devices/intune/managed-devices.ts';
import { nameKeyOf, serialKeyOf } from '#internal/service/sync/devices/names.ts';
import { fc } from '#tests/rigs/seeded.ts';

/** Gives what happened, in order. */
async function obey(name, { screen = 'signedIn', allowedCommands = [], ...changes } = {}) {
  const steps = [];
  const machine = {
    platform: 'linux',
    facts: () => ({ screen, allowedCommands, version: '1', system: 'Linux' }),
    lock: () => steps.push('lock'),
    signOut: async () => steps.push('signOut'),
    logs: async () => ['a log'],
    run: async (program) => String(steps.push(program.join(' '))),
    ...changes,
  };
  await carryOut(machine, commandTypes[name] ?? name, async ({ state }) => steps.push(state));
  return steps;
}

test("the console's own commands need no policy, and Unlock opens nobody's session", async () => {
  expect(await obey('Lock')).toEqual(['lock', 'done']);
  expect(await obey('Lock', { screen: 'signedOut' })).toEqual(['done']);
  expect(await obey('Unlock', { screen: 'locked' })).toEqual(['signOut', 'done']);
  expect(await obey('Unlock')).toEqual(['done']);
  expect(await obey('CollectLogs', { logs: () => Promise.reject(new Error('No')) })).toEqual([
    'failed',
  ]);
  expect(await obey(99)).toEqual(['refused']);
});

test.for(['Offline', 'Shutdown', 'Restart', 'Services'])(
  '%s needs its own name in the policy',
  async (name) => {
    const allowedCommands = Object.keys(commandTypes).filter((other) => other !== name);
    expect(await obey(name, { allowedCommands })).toEqual(['refused']);
    expect(await obey(name, { allowedCommands: [name], platform: 'aix' })).toEqual(['refused']);
  },
);

test('a command that cuts the station off is reported first, and again if it fails', async () => {
  const allowedCommands = ['Restart', 'Services'];
  expect(await obey('Restart', { allowedCommands })).toEqual([
    'done',
    '/sbin/shutdown --reboot +1',
  ]);
  const run = () => Promise.reject(new Error('Not permitted'));
  expect(await obey('Restart', { allowedCommands, run })).toEqual(['done', 'failed']);
  expect(await obey('Services', { allowedCommands })).toEqual([
    expect.stringContaining('list-units'),
    'done',
  ]);
});

test('a fault in the policy file is in the answer to Status, and to a command that it stops', async () => {
  const policyFault = 'The file allows nothing.';
  const machine = {
    facts: () => ({ version: '1', system: 'Linux', allowedCommands: [], policyFault }),
  };
  for (const name of ['Status', 'Services'])
    expect(await carryOut(machine, commandTypes[name], async ({ result }) => result)).toContain(
      policyFault,
    );
});

test('a program gets its arguments with no shell', async () => {
  const echo = [process.execPath, '-p', 'process.argv[1]', '$HOME; echo'];
  expect((await runProgram(echo)).trim()).toBe('$HOME; echo');
});

test('collected logs are the newest whole lines of the four logs, and fit in a report', async () => {
  const folder = mkdtempSync(path.join(tmpdir(), 'lanyard-logs-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(path.join(folder, 'logs'));
  for (const name of ['console', 'readers', 'capture', 'service', 'private'])
    writeFileSync(
      path.join(folder, 'logs', `${name}.log`),
      `${'an old line\n'.repeat(50_001)}${name} ends\n`,
    );
  const logs = await collectLogs(folder);
  expect(logs).toHaveLength(4);
  expect(logs[1]).toMatch(/^===== readers\.log =====\nan old line\n[^=]*readers ends\n$/);
  expect(logs.join('\n').length).toBeLessThan(largestCommandOutput);
});

test('every way of writing a host name has one key, and other names keep theirs', () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[a-z][a-z0-9-]{0,14}$/), (host) => {
      for (const written of [host.toUpperCase(), `${host}.harbour.example`, `HARBOUR\\${host}$`])
        expect(nameKeyOf(written)).toBe(host);
    }),
  );
  expect(['10.0.0.7', 'St. Mary', 'room3.2'].map(nameKeyOf)).toEqual([
    '10.0.0.7',
    'st. mary',
    'room3.2',
  ]);
  expect(['To Be Filled By O.E.M.', '0', 'C02-x1'].map(serialKeyOf)).toEqual([null, null, 'c02x1']);
});

test('any row, and anything that Intune sends, gives a name or a reason', () => {
  const cell = fc.string({ unit: 'binary' });
  const cells = { deviceName: cell, kind: cell, autoLogin: cell, users: cell, serial: cell };
  fc.assert(
    fc.property(fc.record(cells, { requiredKeys: [] }), (row) => {
      const { deviceName, problem } = understand(2, row);
      return Boolean(deviceName || problem);
    }),
  );
  const value = fc.jsonValue({ maxDepth: 1 });
  fc.assert(
    fc.property(value, value, (deviceName, lastSyncDateTime) => {
      const { name, syncedAt } = understandManagedDevice({ id: '1', deviceName, lastSyncDateTime });
      return /^\P{C}{1,100}$/u.test(name) && (syncedAt === null || syncedAt > 0);
    }),
  );
});
