import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { sessions } from '#contract/sign-in/sessions';
import { clientFor, lanyardIn, owner } from '#tests/rigs/command.ts';

test('lanyard rescue gives an owner a password that the running service takes', async () => {
  const home = mkdtempSync(path.join(tmpdir(), 'lanyard-rescue-'));
  onTestFinished(() => rmSync(home, { recursive: true, force: true }));
  const lanyard = lanyardIn(home, { DBUS_SESSION_BUS_ADDRESS: 'disabled:' });
  await lanyard.init();
  const { url, stop } = await lanyard.serve();
  onTestFinished(() => stop());

  const { temporaryPassword } = await lanyard.json(['rescue', owner.userName]);
  expect(
    await clientFor(url)(sessions.signIn, {
      userName: owner.userName,
      password: temporaryPassword,
    }),
  ).toMatchObject({ state: 'passwordNeeded' });
  expect(await lanyard.run(['rescue', 'nobody'])).toMatchObject({ code: 1, stdout: '' });
});
