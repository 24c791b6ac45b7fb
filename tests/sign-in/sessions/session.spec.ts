import Sqlite from 'better-sqlite3';
import path from 'node:path';
import { users } from '#contract/people/users';
import {
  button,
  checkScreen,
  dialog,
  expect,
  goTo,
  heading,
  notice,
  owner,
  signIn,
  test,
  useMenu,
} from '#tests/rigs/console.ts';

test('an idle session is warned, can be kept, and is then ended by the service', async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  await goTo(page, 'Roles');
  await expect(heading(page)).toHaveText('Roles');
  /** Winds the session back, then makes a change that has the console read everything again. */
  const haveBeenIdle = async (seconds, lastName) => {
    const database = new Sqlite(path.join(desk.home, 'lanyard.db'));
    database.prepare('update sessions set active_at = ?').run(Date.now() - seconds * 1000);
    database.close();
    await desk.api(users.add, { userName: lastName, firstName: lastName });
  };

  await haveBeenIdle(1798, 'first');
  await expect(dialog(page)).toContainText(
    /Session Timeout Warning.*signed out in (30|2\d) seconds/,
  );
  await checkScreen(page, 'idle-warning');
  await button(page, 'Keep me logged in').click();
  await expect(dialog(page)).toBeHidden();

  await haveBeenIdle(1826, 'second');
  await expect(page.getByRole('alert')).toHaveText('Session expired. Please login again.');
  await signIn(page, owner);
  await expect(heading(page)).toHaveText('Roles');
});

test('a password is changed from the user menu', async ({ desk }) => {
  const page = await desk.openSignedIn();
  const password = 'Quiet-Ward-77';
  await useMenu(page, 'Grace Okoro', 'Change password');
  await page.getByLabel('Your current password').fill('Not it');
  await page.getByLabel('New password').fill(password);
  await page.getByLabel('Confirm password').fill(password);
  await button(page, 'Change password').click();
  await expect(page.getByLabel('Your current password')).toHaveAccessibleDescription(
    'That is not right. Try again.',
  );
  await checkScreen(page, 'change-password');
  await page.getByLabel('Your current password').fill(owner.password);
  await button(page, 'Change password').click();
  await expect(notice(page)).toContainText('Password saved successfully.');

  await useMenu(page, 'Grace Okoro', 'Sign out');
  await signIn(page, { ...owner, password });
  await expect(heading(page)).toHaveText('Dashboard');
});
