import { existsSync } from 'node:fs';
import path from 'node:path';
import {
  button,
  card,
  checkCaller,
  checkScreen,
  dialog,
  expect,
  goTo,
  heading,
  openPerson,
  pick,
  test,
  useMenu,
} from '#tests/rigs/console.ts';

test('one person with no hardware can try the desk in the demo, reset it and leave it', async ({
  desk,
}) => {
  let page = await desk.open();
  await page.getByRole('button', { name: 'Explore a sample hospital' }).click();
  const inPanel = (name) =>
    page.getByRole('complementary', { name: 'Demo panel' }).getByRole('button', { name });
  await expect(heading(page)).toHaveText('Lakeside Sample Hospital', { timeout: 90_000 });
  await checkScreen(page, 'demo-sign-in');

  await inPanel('Hassan Qureshi Help desk').click();
  await expect(page.getByRole('banner')).toContainText('Hassan Qureshi');
  await inPanel('Badge of Zoë Adeyemi').click();
  await expect(heading(page)).toHaveText('Zoë Adeyemi');

  await openPerson(page, 'Lucía Ferreira');
  await button(page, 'Enrol badge').click();
  await inPanel('Spare 5C3E91D7').click();
  await expect(page.getByText('Tap the same badge again')).toBeVisible();
  await checkScreen(page, 'demo-enrol');
  await page.keyboard.press('F6');
  await expect(inPanel('Hide the demo panel')).toBeFocused();
  await inPanel('Spare 5C3E91D7').click();
  await expect(card(page, 'Badges')).toContainText('5C3E91D7');
  await goTo(page, 'Readers');
  await expect(card(page, 'Simulated reader')).toContainText('Simulated, for the demo');

  await useMenu(page, /^Hassan Qureshi$/, 'Sign out');
  await expect(button(page, 'Sign in')).toBeVisible();
  await inPanel('Badge of Olivia Marsh').click();
  await page.getByLabel('PIN').fill((await page.getByText(/^PIN: /).textContent()).slice(5));
  await button(page, 'Sign in').click();
  await expect(page.getByRole('banner')).toContainText('Olivia Marsh');
  await goTo(page, 'Attendance');
  await expect(page.getByRole('row', { name: 'Zoë Adeyemi' })).toContainText('Tapped out');
  await goTo(page, 'Desktop access');
  await expect(page.getByText('Pharmacy may sign in at Pharmacy.')).toBeVisible();
  await checkScreen(page, 'demo-desktop-access');

  await inPanel('Reset demo').click();
  await button(page.getByRole('alertdialog'), 'Reset demo').click();
  await expect(button(page, 'Sign in')).toBeVisible({ timeout: 90_000 });
  await inPanel('Olivia Marsh Owner').click();
  await openPerson(page, 'Lucía Ferreira');
  await expect(page.getByText('No badge yet')).toBeVisible();

  await inPanel('Leave demo').click();
  await expect(heading(page)).toHaveText('Welcome to Lanyard');
  await expect(inPanel('Leave demo')).toBeHidden();
  expect(existsSync(path.join(desk.home, 'lanyard.db'))).toBe(false);

  await desk.close();
  page = await desk.open({ args: ['--demo'] });
  await expect(inPanel('Olivia Marsh Owner')).toBeVisible({ timeout: 90_000 });
});

test('in the smallest window, the company and the user menu stay in view', async ({ desk }) => {
  const page = await desk.openDemo();
  await desk.app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].setSize(900, 600),
  );
  await page.getByRole('button', { name: 'Hassan Qureshi Help desk' }).click();
  await page.getByRole('link', { name: '1 person is locked out' }).click();
  await page.getByRole('row', { name: 'Bernard Kouassi' }).click();
  const header = page.getByRole('banner');
  await expect(header.getByText('Lakeside Sample Hospital')).toBeInViewport();
  await expect(header.getByRole('button', { name: 'Hassan Qureshi' })).toBeInViewport({ ratio: 1 });
  await checkScreen(page, 'demo-smallest');
});

test('there is a live token to hand out, the mail that says so, a directory to sync and an MSP', async ({
  desk,
}) => {
  const page = await desk.openDemo();
  await page.getByRole('button', { name: 'Olivia Marsh Owner' }).click();
  await openPerson(page, 'Jun Takeda');
  await button(card(page, 'Hardware tokens'), 'Assign').click();
  await checkCaller(page);
  await pick(page, 'Serial number', 'DEMO-0001');
  const [code] = /\d{6}/.exec(await card(page, 'Simulated hardware token').textContent());
  await dialog(page).getByLabel('Code', { exact: true }).fill(code);
  await page.keyboard.press('Enter');
  await expect(card(page, 'Hardware tokens')).toContainText('DEMO-0001');

  const sent = card(page, 'Mail and messages sent');
  await sent.getByRole('button', { name: 'jtakeda@lakeside.example' }).click();
  await expect(sent).toContainText(/hardware token/i);
  await checkScreen(page, 'demo-pocket');

  await goTo(page, 'Directories');
  await checkScreen(page, 'directories');
  await page.getByRole('row', { name: 'Outpatient clinic (simulated)' }).click();
  await button(page, 'Sync now').click();
  await expect(dialog(page)).toContainText('Added 6');

  await page.getByRole('button', { name: 'Morgan Reyes MSP owner' }).click();
  await goTo(page, 'MSP report');
  await expect(page.getByRole('row', { name: 'Birchwood Sample Clinic' })).toContainText('Yearly');
});
