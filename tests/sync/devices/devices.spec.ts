import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { phones } from '#contract/methods/phones';
import { audit } from '#contract/people/audit';
import { groups } from '#contract/people/groups';
import { stations } from '#contract/people/stations';
import { test } from '#tests/rigs/browser.ts';
import {
  button,
  card,
  checkScreen,
  choose,
  dialog,
  expect,
  goTo,
  heading,
  owner,
  pick,
  signIn,
  typeAsReader,
  useMenu,
} from '#tests/rigs/console.ts';
import { launchConsole } from '#tests/rigs/electron.ts';

const secrets = { password: 'Quiet-Ward-77', pin: '482913' };
const tab = (page, name) => page.getByRole('main').getByRole('link', { name, exact: true }).click();
const row = (page, name) => page.getByRole('row').filter({ hasText: name });

/** Has the console believe that another window is in front, and counts the times that it rises. */
async function watchRaising(app) {
  await app.evaluate(({ BrowserWindow }) => {
    globalThis.raisings = 0;
    const moveTop = () => (globalThis.raisings += 1);
    Object.assign(BrowserWindow.getAllWindows()[0], { isFocused: () => false, moveTop });
  });
  return () => app.evaluate(() => globalThis.raisings);
}

test('one console locks another through the service, frees it, and collects its logs', async ({
  desk,
  newPage,
}) => {
  const { page, url } = await desk.openOnServer();
  const { uniqueUserId } = await desk.addPerson('Zoë Okafor', { secrets });
  const home = path.join(desk.home, 'ward');
  mkdirSync(home);
  writeFileSync(path.join(home, 'preferences.json'), JSON.stringify({ serverAddress: url }));
  const { app, page: ward } = await launchConsole(home);
  try {
    await signIn(ward, { userName: 'okafor', ...secrets });
    await expect(ward.getByRole('banner')).toContainText('Zoë Okafor');
    for (const { stationId } of (await desk.api(stations.list)).rows.reverse())
      await desk.api(stations.setStatus, { stationId, status: 'approved' });

    await goTo(page, 'Devices');
    await expect(heading(page)).toHaveText('Devices');
    await row(page, 'Zoë Okafor').click();
    await button(page, 'Send a message').click();
    const raisings = await watchRaising(app);
    await dialog(page).getByLabel('Message').fill('<b>Pharmacy</b> is on line 2');
    await button(dialog(page), 'Send').click();
    await expect(card(ward, 'Message')).toContainText('<b>Pharmacy</b> is on line 2');
    await expect.poll(raisings).toBe(1);
    await checkScreen(ward, 'station-message');
    await button(ward, 'Reply').click();
    await dialog(ward).getByLabel('Message').fill('Coming');
    await button(dialog(ward), 'Send').click();
    await expect(card(page, 'Message')).toContainText('Coming');
    await button(page, 'Mark as read').click();

    const verification = { method: 'inPerson', ticket: 'INC-7' };
    const { codeId } = await desk.api(phones.startEnrolment, { uniqueUserId, verification });
    const phone = await newPage({ isPhone: true });
    await phone.goto(`${url}/phone#${codeId}`);
    for (const name of ['Use this phone', 'Approve', 'Lock my computers'])
      await button(phone, name).click();
    await expect(heading(ward)).toHaveText('Locked');
    await checkScreen(phone, 'phone-lock');
    await ward.getByLabel('Password').fill(secrets.password);
    await button(ward, 'Unlock').click();
    await expect(ward.getByRole('banner')).toBeVisible();

    await button(page, 'Lock').click();
    await expect(heading(ward)).toHaveText('Locked');
    await expect(row(page, /The console is locked.*Grace/)).toContainText('Done');
    await useMenu(page, 'Send command', 'Get status');
    await expect(card(page, 'Last status')).toContainText('Locked');
    await useMenu(page, 'Send command', 'Unlock');
    await button(dialog(page), 'Unlock').click();
    await expect(button(ward, 'Sign in')).toBeVisible();
    await expect(row(page, 'The locked session was signed out')).toContainText('Done');

    const ended = await desk.api(audit.list, { event: 'lockedSessionEnded' });
    expect(ended.rows).toMatchObject([{ detail: { endedBy: 'remoteUnlock' } }]);

    // Nobody is signed in there now. No test sends a command that could stop this machine.
    await useMenu(page, 'Send command', 'List services');
    await useMenu(page, 'Send command', 'Collect logs');
    await expect(row(page, 'Collect logs')).toContainText('Done');
    await expect(row(page, 'does not list Services')).toContainText('Refused');
    await checkScreen(page, 'device');
  } finally {
    await app.close();
  }

  await goTo(page, 'Devices');
  await tab(page, 'Collected logs');
  const saved = await desk.saveNextFileAs('logs.txt');
  await page.getByRole('button', { name: /^Download/ }).click();
  await expect(page.getByText(saved)).toBeVisible();
  expect(readFileSync(saved, 'utf8')).toContain('"commandType":1');
  await checkScreen(page, 'collected-logs');
});

test('a rule decides who taps in, taps hand a shared workstation on, and attendance shows them', async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  const uids = { zoe: '1EA68671', ana: '1EA68672', sam: '1EA68673' };
  const nurses = [
    await desk.addPerson('Zoë Okafor', { uid: uids.zoe, secrets }),
    await desk.addPerson('Ana Díaz', { userName: 'diaz', uid: uids.ana, secrets }),
  ];
  await desk.addPerson('Sam Porter', { uid: uids.sam });
  const uniqueUserIdList = nurses.map(({ uniqueUserId }) => uniqueUserId);
  await desk.api(groups.add, { groupName: 'Nurses', uniqueUserIdList });

  await goTo(page, 'Desktop access');
  await tab(page, 'Workstation groups');
  await button(page, 'Add group').click();
  await dialog(page).getByLabel('Name').fill('ICU');
  await button(page, 'Save').click();
  await expect(page.getByText('No rule, so anyone may sign in')).toBeVisible();
  await checkScreen(page, 'workstation-groups');
  await tab(page, 'Rules');
  await button(page, 'Add rule').click();
  await dialog(page).getByLabel('Name').fill('ICU nurses');
  await choose(page, 'At these workstation groups', 'ICU');
  await page.keyboard.press('Escape');
  await pick(page, 'These groups may sign in', 'Nurses');
  await checkScreen(page, 'access-rule');
  await button(page, 'Save').click();
  await expect(page.getByText('Nurses may sign in at ICU.')).toBeVisible();

  await goTo(page, 'Devices');
  await row(page, 'This computer').click();
  await button(page, 'Edit').click();
  await choose(page, 'Workstation group', 'ICU');
  await dialog(page).getByText('Auto-login', { exact: true }).click();
  await button(page, 'Save').click();
  await goTo(page, 'Desktop access');
  await tab(page, 'Auto-login workstations');
  await expect(row(page, 'This computer')).toContainText('Grace Okoro');
  // The desk's own use for a colleague's tap is kept.
  await typeAsReader(page, uids.sam);
  await expect(heading(page)).toHaveText('Sam Porter');
  await useMenu(page, /^Grace Okoro$/, 'Sign out');

  const tapIn = async (uid, name) => {
    await typeAsReader(page, uid);
    await expect(heading(page)).toContainText(name);
    await page.getByLabel('PIN').fill(secrets.pin);
    await button(page, 'Sign in').click();
    await expect(page.getByRole('banner')).toContainText(name);
    await expect(page.getByText('Tap your badge to sign out')).toBeVisible();
  };
  await expect(button(page, 'Sign in')).toBeVisible();
  await typeAsReader(page, uids.sam);
  await expect(page.getByText('policy does not allow this sign-in')).toBeVisible();
  await tapIn(uids.zoe, 'Zoë');
  const raisings = await watchRaising(desk.app);
  await tapIn(uids.ana, 'Ana');
  expect(await raisings()).toBe(1);

  // The next tap's request is lost on its way to the service.
  await desk.app.evaluate(({ net }) => {
    for (const holder of [net, globalThis]) {
      const { fetch } = holder;
      holder.fetch = (url, ...rest) =>
        /TapOut/.test(url) && globalThis.isAway
          ? Promise.reject(new Error('Away'))
          : fetch(url, ...rest);
    }
    globalThis.isAway = true;
  });
  await typeAsReader(page, uids.ana);
  await expect(heading(page)).toHaveText('Locked');
  await desk.app.evaluate(() => (globalThis.isAway = false));
  await typeAsReader(page, uids.ana);
  await expect(page.getByText('That is your badge')).toBeVisible();
  await checkScreen(page, 'lock-own-tap');
  await page.getByLabel('PIN').fill(secrets.pin);
  await button(page, 'Unlock').click();
  await expect(page.getByText('Tap your badge to sign out')).toBeVisible();
  await typeAsReader(page, uids.ana);

  await signIn(page, owner);
  await goTo(page, 'Attendance');
  await expect(row(page, 'Ana Díaz')).toContainText('Tapped out');
  await expect(row(page, 'Zoë Okafor')).toContainText('Signed out');
  await checkScreen(page, 'attendance');
});
