import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { users } from '#contract/people/users';
import { newCluster } from '#tests/rigs/cluster.ts';
import { clientFor } from '#tests/rigs/command.ts';
import {
  button,
  card,
  checkScreen,
  dialog,
  expect,
  giveAppCode,
  goTo,
  heading,
  owner,
  signInAndEnrol,
  skipUnless,
  test,
} from '#tests/rigs/console.ts';
import { launchConsole } from '#tests/rigs/electron.ts';
import { postgresSkipReason } from '#tests/rigs/postgres.ts';
import { freePort } from '#tests/rigs/programs.ts';

const fingerprintOn = (page) => page.getByRole('figure', { name: 'Certificate fingerprint' });

test('a second console pairs with a shared desk, works on after its window closes, and refuses a new certificate', async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  const port = await freePort();
  await goTo(page, 'Server');
  await button(page, 'Share on the network').click();
  await dialog(page).getByLabel('Port').fill(String(port));
  await button(dialog(page), 'Share').click();
  const fingerprint = await fingerprintOn(page).textContent();
  await expect(card(page, 'Health')).toContainText('SQLite');
  await checkScreen(page, 'server-shared');

  const home = path.join(desk.home, 'second');
  mkdirSync(home);
  let second = await launchConsole(home);
  try {
    await second.page.getByRole('button', { name: 'Connect to a server' }).click();
    await second.page.getByLabel('Server address').fill(`localhost:${port}`);
    await button(second.page, 'Connect').click();
    await expect(fingerprintOn(second.page)).toHaveText(fingerprint);
    await checkScreen(second.page, 'pairing');
    await button(second.page, 'They match').click();
    const appKey = await signInAndEnrol(second.page, owner);
    await goTo(second.page, 'Users');

    const isShown = () =>
      desk.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].isVisible());
    const closeWindow = () =>
      desk.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
    await closeWindow();
    await expect.poll(isShown).toBe(false);
    await desk.addPerson('Mei Chen');
    await expect(second.page.getByRole('row', { name: 'Mei Chen' })).toBeVisible();

    await desk.app.evaluate(({ app }) => app.emit('second-instance'));
    await page.getByLabel('Password').fill(owner.password);
    await button(page, 'Unlock').click();
    await button(page, 'Change').click();
    await dialog(page).getByText('Make a new certificate').click();
    await button(dialog(page), 'Save').click();
    await giveAppCode(dialog(page), appKey);
    await expect(fingerprintOn(page)).not.toHaveText(fingerprint);
    await expect(second.page.getByText('Lanyard is reconnecting')).toBeVisible();
    await second.app.close();
    second = await launchConsole(home);
    await expect(heading(second.page)).toHaveText('This is not the desk you paired with');

    await button(page, 'Stop sharing').click();
    await button(dialog(page), 'Stop sharing').click();
    await expect(button(page, 'Share on the network')).toBeVisible();
    await Promise.all([once(desk.app.process(), 'exit'), closeWindow()]);
    desk.app = undefined;
  } finally {
    await second.app.close();
  }
});

test('a managed console waits for its server, sees the other instance’s change, and keeps a form through a database crash', async ({
  desk,
}) => {
  skipUnless(postgresSkipReason());
  skipUnless(process.getuid?.() === 0 ? undefined : 'Needs root, to own the policy file.');
  const cluster = await newCluster(path.join(desk.home, 'server'));
  try {
    const port = String(await freePort());
    const policy = path.join(desk.home, 'policy.json');
    writeFileSync(policy, JSON.stringify({ serverAddress: `http://127.0.0.1:${port}` }));
    const page = await desk.open({ env: { LANYARD_POLICY_FILE: policy } });
    await expect(heading(page)).toHaveText('The server cannot be reached');
    const [, other, key] = await Promise.all([
      cluster.serve('--port', port),
      cluster.serve(),
      cluster.lanyard.apiKey(),
    ]);
    await expect(heading(page)).toHaveText('Harbour General');
    await expect(button(page, 'Change server')).toHaveCount(0);
    await signInAndEnrol(page, owner);

    await goTo(page, 'Server');
    await expect(card(page, 'Instances').getByText('Running')).toHaveCount(2);
    await checkScreen(page, 'server-instances');
    await goTo(page, 'Users');
    await clientFor(other.url, key)(users.add, { userName: 'mchen', firstName: 'Mei' });
    await expect(page.getByRole('row', { name: 'Mei' })).toBeVisible();

    await page.getByRole('link', { name: 'Add user' }).or(button(page, 'Add user')).click();
    await page.getByLabel('First name').fill('Noor');
    await page.getByLabel('User name').fill('nhaddad');
    await cluster.database.crash();
    await expect(page.getByText('Lanyard is reconnecting')).toBeVisible();
    await button(page, 'Add user').click();
    await expect(page.getByText('The service cannot reach its database')).toBeVisible();
    await cluster.database.start();
    await expect(page.getByText('Lanyard is reconnecting')).toBeHidden();
    await button(page, 'Add user').click();
    await expect(heading(page)).toHaveText('Noor');
  } finally {
    await cluster.remove();
  }
});
