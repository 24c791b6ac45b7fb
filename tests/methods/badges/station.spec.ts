import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import {
  button,
  card,
  checkScreen,
  expect,
  goTo,
  heading,
  needKeychain,
  owner,
  signIn,
  skipUnless,
  test,
  typeAsReader,
  useMenu,
} from '#tests/rigs/console.ts';
import { placeCard } from '#tests/rigs/pcsc.ts';
import { plugSerialReader, serialSkipReason } from '#tests/rigs/serial.ts';

const uid = '1EA68671';

function keychainEntry(home, name) {
  const { id } = JSON.parse(readFileSync(path.join(home, 'profile.json'), 'utf8'));
  return spawnSync('secret-tool', ['lookup', 'service', 'Lanyard', 'account', `${id}/${name}`], {
    encoding: 'utf8',
  }).stdout;
}

function filesHolding(folder, secrets) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.join(entry.parentPath, entry.name))
    .filter((file) =>
      secrets.some((secret) =>
        ['utf8', 'utf16le'].some((encoding) => readFileSync(file).includes(secret, 0, encoding)),
      ),
    );
}

/** Every string that the window's JavaScript can still reach. */
async function rendererHeap(page) {
  const session = await page.context().newCDPSession(page);
  const chunks = [];
  session.on('HeapProfiler.addHeapSnapshotChunk', ({ chunk }) => chunks.push(chunk));
  await session.send('HeapProfiler.takeHeapSnapshot');
  return chunks.join('');
}

test('a new desk enrols a badge, and after a restart every kind of reader finds its holder', async ({
  desk,
  pcscd: _,
}) => {
  needKeychain();
  skipUnless(serialSkipReason());
  let page = await desk.open();

  await test.step('first run', async () => {
    await expect(heading(page)).toHaveText('Welcome to Lanyard');
    await checkScreen(page, 'first-run');
    await page.getByRole('button', { name: 'Set up this computer' }).click();
    await page.getByLabel('Company name').fill("St. Mary's Hospital");
    await expect(page.getByLabel('Host name')).toHaveValue('st-marys-hospital');
    await page.getByLabel('First name').fill('Grace');
    await page.getByLabel('Last name').fill('Okoro');
    await page.getByLabel('User name').fill(owner.userName);
    await page.getByLabel('Email').fill('grace@st-marys.example');

    await page.getByLabel('Password', { exact: true }).fill('harbour1');
    await expect(page.getByText('Weak')).toBeVisible();
    await expect(
      page.getByRole('listitem').filter({ hasText: 'A number' }).getByRole('img', { name: 'Met:' }),
    ).toBeVisible();
    await button(page, 'Create company').click();
    await expect(
      page.getByText('The password still needs: 10 to 50 characters; an upper-case letter'),
    ).toBeVisible();
    await expect(page.getByText('The two do not match.')).toBeVisible();
    await checkScreen(page, 'set-up');

    await page.getByLabel('Password', { exact: true }).fill(owner.password);
    await page.getByLabel('Confirm password').fill(owner.password);
    await expect(page.getByText('Very Strong')).toBeVisible();
    await button(page, 'Create company').click();
    await expect(page.locator('code')).toHaveText(/^[a-z]+( [a-z]+){6}$/);
    await checkScreen(page, 'set-up-phrase');
    await button(page, 'Continue').click();
    await expect(heading(page)).toHaveText("St. Mary's Hospital");
    await checkScreen(page, 'sign-in');
    await signIn(page, owner);
  });

  await test.step('add a person', async () => {
    await button(page, 'Add user').click();
    await page.getByLabel('First name').fill('Zoë');
    await page.getByLabel('Last name').fill('Okafor');
    await page.getByLabel('User name').fill('zokafor');
    await page.getByLabel('Department').fill('Intensive care');
    await button(page, 'Add user').click();
    await expect(heading(page)).toHaveText('Zoë Okafor');
  });

  await test.step('tap, lift and tap again, with no click between', async () => {
    await button(page, 'Enrol badge').click();
    const dialog = page.getByRole('dialog');
    await expect(dialog.getByText('Reader ready')).toBeVisible();
    await checkScreen(page, 'enrol-badge');
    let badge = await placeCard(uid);
    await expect(dialog.getByText('Lift the badge off the reader')).toBeVisible();
    await expect(dialog.getByText('ID card found')).toBeVisible();
    await badge.lift();
    await expect(dialog.getByText('Tap the same badge again')).toBeVisible();
    badge = await placeCard(uid);
    await expect(card(page, 'Badges').getByText(uid)).toBeVisible();
    await expect(card(page, 'History').getByText('Badge enrolled')).toBeVisible();
    await badge.lift();
    await checkScreen(page, 'person');
  });

  await test.step('the token is in the keychain, and nowhere in the window or the profile', async () => {
    expect(JSON.parse(keychainEntry(desk.home, 'session')).refreshToken).toMatch(/^lyd_rt_/);
    const heap = await rendererHeap(page);
    expect(heap).toContain('zokafor');
    expect(heap).not.toMatch(/lyd_(at|rt)_/);
    expect(await page.evaluate(() => [localStorage.length, sessionStorage.length])).toEqual([0, 0]);

    await desk.close();
    const dataKey = keychainEntry(desk.home, 'data-key');
    expect(dataKey).toHaveLength(44);
    expect(filesHolding(desk.home, ['zokafor'])).not.toEqual([]);
    expect(
      filesHolding(desk.home, ['lyd_at_', 'lyd_rt_', dataKey, owner.password, uid, 'HqaGcQ==']),
    ).toEqual([]);
  });

  await test.step('a restart resumes the session, and a tap opens the page', async () => {
    page = await desk.open();
    await expect(heading(page)).toHaveText('Dashboard');
    await expect(page.getByText('Reader ready')).toBeVisible();
    const badge = await placeCard(uid);
    await expect(heading(page)).toHaveText('Zoë Okafor');
    await badge.lift();
  });

  await test.step('a serial reader finds the same person', async () => {
    const port = path.join(desk.home, 'ttyTWN4');
    const reader = await plugSerialReader(port, 'twn4');
    await goTo(page, 'Readers');
    await button(page, 'Add a serial reader').click();
    await page.getByLabel('Port').fill(port);
    await checkScreen(page, 'add-serial-reader');
    await button(page, 'Add reader').click();
    await expect(card(page, `Elatec TWN4 on ${port}`).getByText('Reader ready')).toBeVisible();

    await goTo(page, 'Users');
    // The page of readers keeps a tap to itself, so it must have gone.
    await expect(heading(page)).toHaveText('Users');
    reader.place(uid);
    await expect(heading(page)).toHaveText('Zoë Okafor');
    await goTo(page, 'Readers');
    await reader.unplug();
    await expect(
      card(page, `Elatec TWN4 on ${port}`).getByText('Device not connected'),
    ).toBeVisible();
  });

  await test.step('so does a keyboard reader that types it reversed in decimal, once calibrated', async () => {
    await goTo(page, 'Users');
    await typeAsReader(page, '1904649758');
    await expect(page.getByText('This may be badge 1EA68671 of Zoë Okafor')).toBeVisible();
    await button(page, 'Close').click();

    await goTo(page, 'Readers');
    await button(card(page, 'Keyboard-style reader'), 'Calibrate').click();
    await typeAsReader(page, '1904649758');
    await page.getByLabel('Number printed on the badge').fill('1904649758');
    await button(page, 'Continue').click();
    await expect(page.getByText('Decimal · Bytes reversed')).toBeVisible();
    await expect(page.getByText('This is the badge of Zoë Okafor')).toBeVisible();
    await checkScreen(page, 'calibrate');
    await button(page, 'Save').click();
    await expect(
      card(page, 'Keyboard-style reader').getByRole('link', { name: 'Zoë Okafor' }),
    ).toBeVisible();
    await checkScreen(page, 'readers');

    await goTo(page, 'Users');
    await typeAsReader(page, '1904649758');
    await expect(heading(page)).toHaveText('Zoë Okafor');
  });

  await test.step('signing out ends the session at the service', async () => {
    const { refreshToken } = JSON.parse(keychainEntry(desk.home, 'session'));
    await useMenu(page, 'Grace Okoro', 'Sign out');
    await expect(button(page, 'Sign in')).toBeVisible();
    expect(keychainEntry(desk.home, 'session')).toBe('');
    const refresh = await fetch(`http://127.0.0.1:${desk.port}/AccessToken`, {
      method: 'POST',
      body: new URLSearchParams({ refreshToken }),
    });
    expect(refresh.status).toBe(401);
  });
});
