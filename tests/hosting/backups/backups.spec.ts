import { readdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { backups } from '#contract/hosting/backups';
import { users } from '#contract/people/users';
import {
  button,
  card,
  checkScreen,
  dialog,
  expect,
  goTo,
  heading,
  notice,
  owner,
  signIn,
  test,
} from '#tests/rigs/console.ts';

/** Answers the system's Open dialog, and notes its message boxes. A test can press neither. */
const standInForSystem = (desk, file) =>
  desk.app.evaluate(({ dialog: system }, chosen) => {
    system.showOpenDialog = async () => ({ canceled: false, filePaths: [chosen] });
    system.showMessageBox = async (_, { message, detail }) =>
      (globalThis.told = `${message}. ${detail}`);
  }, file);

test('an owner keeps the phrase, makes a backup, restores it, and moves it to a new computer', async ({
  desk,
}) => {
  let page = await desk.openSignedIn();
  const leaver = await desk.addPerson('Mei Chen');
  await goTo(page, 'Dashboard');
  await page.getByRole('link', { name: 'Keep the recovery phrase' }).click();
  await checkScreen(page, 'backups-first-use');
  await button(page, 'Show the phrase').click();
  const password = await dialog(page).locator('code').textContent();
  await checkScreen(page, 'backups-phrase');
  await button(page, 'I have kept it').click();
  await expect(page.getByText('Confirmed as kept.')).toBeVisible();

  await page.getByLabel('Your own password').fill('Kept in the safe');
  await page.getByLabel('Password again').fill('Mistyped');
  await button(page, 'Save').click();
  await expect(page.getByLabel('Password again')).toHaveAttribute('aria-invalid', 'true');
  for (const label of ['Your own password', 'Password again']) await page.getByLabel(label).clear();
  await page.getByLabel('Backups to keep').fill('7');
  await button(page, 'Save').click();
  await expect.poll(async () => (await desk.api(backups.overview)).schedule.keep).toBe(7);

  await button(page, 'Back up now').click();
  await expect(notice(page)).toContainText('The backup is made.');
  const copy = await desk.saveNextFileAs('copy.backup');
  await page.getByRole('button', { name: 'Save a copy' }).first().click();
  await expect(notice(page)).toContainText('copy.backup');
  const folder = path.join(desk.home, 'backups');
  expect(
    readdirSync(folder).some((name) =>
      readFileSync(path.join(folder, name)).equals(readFileSync(copy)),
    ),
  ).toBe(true);
  await checkScreen(page, 'backups');

  await desk.addPerson('Tomas Later');
  await desk.api(users.offboard, { uniqueUserIdList: [leaver.uniqueUserId] });
  await standInForSystem(desk, copy);
  await page.getByRole('button', { name: 'Restore the backup of' }).last().click();
  await dialog(page).getByLabel('Recovery phrase or password').fill('Not the one');
  await button(page, 'Replace the data').click();
  await expect(dialog(page)).toContainText(
    'That is not this backup’s password or recovery phrase.',
  );
  await checkScreen(page, 'restore');
  await dialog(page).getByLabel('Recovery phrase or password').fill(password);
  await button(page, 'Replace the data').click();
  await expect
    .poll(() => desk.app.evaluate(() => globalThis.told), { timeout: 30_000 })
    .toContain('were carried over');
  await signIn(page, owner);
  await goTo(page, 'Dashboard');
  await page.getByRole('link', { name: 'see what was carried over' }).click();
  await expect(page.getByRole('listitem').filter({ hasText: 'People deactivated' })).toContainText(
    'Mei Chen',
  );
  await checkScreen(page, 'last-restore');
  await goTo(page, 'Users');
  await expect(page.getByRole('row', { name: 'Mei Chen' })).toContainText('Inactive');
  await expect(page.getByRole('row', { name: 'Tomas Later' })).toHaveCount(0);

  await desk.close();
  for (const name of readdirSync(desk.home).filter((one) => one !== path.basename(copy)))
    rmSync(path.join(desk.home, name), { recursive: true });
  page = await desk.open();
  await standInForSystem(desk, copy);
  await expect(heading(page)).toHaveText('Welcome to Lanyard');
  await checkScreen(page, 'first-run-restore');
  await page.getByRole('button', { name: 'Restore a backup' }).click();
  await dialog(page)
    .getByLabel('Recovery phrase or password')
    .fill(password.toUpperCase().replaceAll(' ', ', '));
  await button(page, 'Restore').click();
  await expect(button(page, 'Sign in')).toBeVisible({ timeout: 30_000 });
  await signIn(page, owner);
  await page.getByRole('link', { name: 'wait for an owner’s review' }).click();
  await expect(card(page, 'Repeat whatever was done since then')).toBeVisible();
  await checkScreen(page, 'restore-review');
  await button(page, 'I have repeated these').click();
  await expect(notice(page)).toContainText('The restore is reviewed.');
});
