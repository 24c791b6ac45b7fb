import { readdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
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
} from '../rigs/console.ts';

const password = 'Kept in the safe';

/** Answers the system's Open dialog, and notes its message boxes. A test can press neither. */
const standInForSystem = (desk, file) =>
  desk.app.evaluate(({ dialog: system }, chosen) => {
    system.showOpenDialog = async () => ({ canceled: false, filePaths: [chosen] });
    system.showMessageBox = async (_, { message, detail }) =>
      (globalThis.told = `${message}. ${detail}`);
  }, file);

test('an owner schedules backups, makes one, restores it, and moves it to a new computer', async ({
  desk,
}) => {
  let page = await desk.openSignedIn();
  await desk.addPerson('Mei Chen');
  await goTo(page, 'Settings');
  await page.getByRole('link', { name: 'Backups' }).click();
  await expect(card(page, 'Backups')).toContainText('Choose a password below');
  await page.getByLabel('Backup password').fill(password);
  await page.getByLabel('Password again').fill('Mistyped');
  await button(page, 'Save').click();
  await expect(page.getByLabel('Password again')).toHaveAttribute('aria-invalid', 'true');
  await checkScreen(page, 'backups-first-use');
  await page.getByLabel('Password again').fill(password);
  await button(page, 'Save').click();
  await expect(page.getByLabel('New backup password')).toHaveValue('');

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
  await standInForSystem(desk, copy);
  await page.getByRole('button', { name: 'Restore the backup of' }).last().click();
  await dialog(page).getByLabel('Backup password').fill('Not the one');
  await button(page, 'Replace the data').click();
  await expect(dialog(page)).toContainText('That is not this backup’s password.');
  await checkScreen(page, 'restore');
  await dialog(page).getByLabel('Backup password').fill(password);
  await button(page, 'Replace the data').click();
  await expect
    .poll(() => desk.app.evaluate(() => globalThis.told), { timeout: 30_000 })
    .toContain('Repeat every revocation');
  await signIn(page, owner);
  await goTo(page, 'Users');
  await expect(page.getByRole('row', { name: 'Mei Chen' })).toBeVisible();
  await expect(page.getByRole('row', { name: 'Tomas Later' })).toHaveCount(0);

  await desk.close();
  for (const name of readdirSync(desk.home).filter((one) => one !== path.basename(copy)))
    rmSync(path.join(desk.home, name), { recursive: true });
  page = await desk.open();
  await standInForSystem(desk, copy);
  await expect(heading(page)).toHaveText('Welcome to Lanyard');
  await checkScreen(page, 'first-run-restore');
  await page.getByRole('button', { name: 'Restore a backup' }).click();
  await dialog(page).getByLabel('Backup password').fill(password);
  await button(page, 'Restore').click();
  await expect(button(page, 'Sign in')).toBeVisible({ timeout: 30_000 });
  await signIn(page, owner);
  await expect(page.getByText('A backup was restored')).toBeVisible();
});
