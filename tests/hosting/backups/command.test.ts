import { randomBytes } from 'node:crypto';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { lanyardIn } from '#tests/rigs/command.ts';

test('a desk is backed up while it serves, restored under a server’s key, and its keys rotated', async () => {
  const folder = mkdtempSync(path.join(tmpdir(), 'lanyard-backup-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const [file, oldKey, newKey] = ['desk.backup', 'old', 'new'].map((name) =>
    path.join(folder, name),
  );
  const password = 'Kept in the safe\n';
  const [backUp, restore] = ['backup', 'restore'].map((name) => [name, file, '--password-stdin']);
  const refusal = async (lanyard, args, input) => {
    const { code, stdout, stderr } = await lanyard.run(args, input);
    expect([code, stdout, stderr]).toEqual([1, '', expect.stringMatching(/^.+\n$/)]);
    return stderr;
  };

  const desk = lanyardIn(path.join(folder, 'desk'), { DBUS_SESSION_BUS_ADDRESS: 'disabled:' });
  await desk.init();
  const served = await desk.serve();
  onTestFinished(() => served.stop());
  expect(await refusal(desk, backUp, 'Password1!')).toContain('too common');
  expect(existsSync(file)).toBe(false);
  for (const name of ['lanyard.db', 'data-key']) {
    const own = ['backup', path.join(folder, 'desk', name), '--password-stdin', '--overwrite'];
    expect(await refusal(desk, own, password)).toContain('Lanyard’s own');
  }
  const { rows } = await desk.json(backUp, password);
  expect(await refusal(desk, backUp, password)).toContain('--overwrite');
  expect(await refusal(desk, [...restore, '--overwrite'], password)).toContain('stop every server');

  writeFileSync(oldKey, randomBytes(32).toString('base64'));
  const serverWith = (key) =>
    lanyardIn(path.join(folder, 'server'), { LANYARD_DATA_KEY_FILE: key });
  const server = serverWith(oldKey);
  expect(await refusal(server, restore, 'another')).toContain('not this backup’s password');
  expect(existsSync(path.join(folder, 'server'))).toBe(false);
  const { stdout, stderr } = await server.run([...restore, '--json'], password);
  expect(JSON.parse(stdout)).toMatchObject({ rows, formerFile: null });
  expect(stderr).toContain('wait until an owner confirms the review');
  expect(await refusal(server, restore, password)).toContain('Add --overwrite');

  const nowhere = path.join(folder, 'none', 'key');
  expect(await refusal(server, ['rotate-key', '--new-key-file', nowhere])).toContain(
    'cannot make a file',
  );
  expect(await server.json(['rotate-key', '--new-key-file', newKey])).toMatchObject({
    place: newKey,
    unopened: 0,
  });
  expect(readFileSync(newKey, 'utf8')).not.toContain(readFileSync(oldKey, 'utf8'));
  expect((await serverWith(newKey).json(['audit', 'verify'])).intact).toBe(true);
});
