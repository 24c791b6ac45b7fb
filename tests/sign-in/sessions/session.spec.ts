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
  owner,
  signIn,
  test,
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
