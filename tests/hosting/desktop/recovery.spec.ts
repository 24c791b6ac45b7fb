import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { chosenElectron } from '#scripts/setup/electron.js';
import { cleanEnvironment } from '#tests/rigs/command.ts';
import {
  button,
  card,
  checkScreen,
  expect,
  goTo,
  heading,
  openPerson,
  owner,
  signIn,
  test,
  typeAsReader,
} from '#tests/rigs/console.ts';
import { sandboxFlags } from '#tests/rigs/electron.ts';
import { occupyPort, root } from '#tests/rigs/programs.ts';

test('after kill -9 of the service, the enrolment is there and the console carries on by itself', async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  await desk.addPerson('Mei Chen');
  await openPerson(page, 'Mei Chen');
  await button(page, 'Enrol badge').click();
  await typeAsReader(page, '1EA68671');
  await typeAsReader(page, '1EA68671');
  await expect(page.getByText('Badge enrolled for Mei Chen.')).toBeVisible();

  const serviceId = () => desk.childProcessId('Lanyard identity service');
  for (let round = 0; round < 2; round += 1) {
    const killed = await serviceId();
    process.kill(killed, 'SIGKILL');
    await expect.poll(serviceId).not.toBe(killed);
    await goTo(page, 'My account');
    await typeAsReader(page, '1EA68671');
    await expect(heading(page)).toHaveText('Mei Chen');
    await expect(card(page, 'Badges')).toContainText('1EA68671');
  }
  await expect(page.getByText('Lanyard is reconnecting')).toBeHidden();
  expect((await desk.lanyard.json(['audit', 'verify'])).intact).toBe(true);
});

test('a second launch brings the first window back, and exits', async ({ desk }) => {
  await expect(heading(await desk.open())).toHaveText('Welcome to Lanyard');
  await desk.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].hide());

  const second = spawn(chosenElectron(), [root, ...sandboxFlags], {
    env: cleanEnvironment({ LANYARD_HOME: desk.home }),
    stdio: 'ignore',
  });
  expect((await once(second, 'exit'))[0]).toBe(0);
  const windows = () =>
    desk.app.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows().map((window) => window.isVisible()),
    );
  await expect.poll(windows).toEqual([true]);
});

test('a damaged database gets a screen that explains, and is not touched', async ({ desk }) => {
  await desk.lanyard.init();
  const file = path.join(desk.home, 'lanyard.db');
  const sound = readFileSync(file);
  const damaged = Buffer.from(sound).fill('x', 0, 2000);
  writeFileSync(file, damaged);

  const page = await desk.open();
  await expect(heading(page)).toHaveText('The database is damaged');
  await checkScreen(page, 'damaged-database');
  expect(readFileSync(file).equals(damaged)).toBe(true);

  writeFileSync(file, sound);
  await button(page, 'Try again').click();
  await signIn(page, owner);
  await expect(heading(page)).toHaveText('Dashboard');
});

test('a missing key gets a screen that explains, and no new key is made', async ({ desk }) => {
  await desk.lanyard.init();
  const inProfile = (name) => path.join(desk.home, name);
  // The file is the key itself where there is no keychain, and otherwise names its entry.
  const lost = inProfile(existsSync(inProfile('data-key')) ? 'data-key' : 'profile.json');
  const before = readFileSync(inProfile('lanyard.db'));
  renameSync(lost, inProfile('elsewhere'));

  const page = await desk.open();
  await expect(heading(page)).toHaveText('The data key is missing');
  expect([existsSync(lost), readFileSync(inProfile('lanyard.db')).equals(before)]).toEqual([
    false,
    true,
  ]);

  renameSync(inProfile('elsewhere'), lost);
  await button(page, 'Try again').click();
  await expect(button(page, 'Sign in')).toBeVisible();
});

test('a busy port gets a screen that explains, and another can be taken', async ({ desk }) => {
  await desk.lanyard.init();
  const busy = await occupyPort();
  writeFileSync(path.join(desk.home, 'preferences.json'), JSON.stringify({ port: busy.port }));

  const page = await desk.open();
  await expect(page.getByRole('alert')).toHaveText(`Another program is using port ${busy.port}.`);
  await checkScreen(page, 'busy-port');
  await button(page, 'Help').click();
  await expect(page.getByRole('heading', { name: 'The console does not start' })).toBeInViewport();
  await button(page, 'Close help').click();
  await button(page, 'Use another port').click();
  await signIn(page, owner);
  await expect(heading(page)).toHaveText('Dashboard');
  expect(desk.port).not.toBe(busy.port);
  await busy.release();
});

test('an emptied or missing database is not taken for a first run', async ({ desk }) => {
  await desk.openSignedIn();
  await desk.close();
  const file = path.join(desk.home, 'lanyard.db');
  writeFileSync(file, '');

  const page = await desk.open();
  await expect(heading(page)).toHaveText('The database is damaged');
  expect(readFileSync(file)).toHaveLength(0);
  rmSync(file);
  await button(page, 'Try again').click();
  await expect(heading(page)).toHaveText('The database is missing');
  await button(page, 'Start with no data').click();
  await expect(heading(page)).toHaveText('Welcome to Lanyard');
});
