import Sqlite from 'better-sqlite3';
import { roleIds } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { clientFor } from '#tests/rigs/command.ts';
import {
  button,
  checkScreen,
  dialog,
  expect,
  goTo,
  openPerson,
  test,
  useMenu,
} from '#tests/rigs/component.ts';

test("a leaver's keys are listed before they go, and can be taken over then or later", async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  const { uniqueUserId } = await desk.addPerson('Mei Chen', { roleId: roleIds.administrator });
  const script = (key) => clientFor(desk.url, key)(users.list);
  const keys = [];
  for (const name of ['HR feed', 'Badge printer'])
    keys.push(await desk.company.keyFor(roleIds.userManager, name));
  const database = new Sqlite(desk.databaseFile);
  database.prepare('update api_keys set owner_id = ? where role_id = 4').run(uniqueUserId);
  database.close();

  await openPerson(page, 'Mei Chen');
  await useMenu(page, 'Manage', 'Deactivate');
  await expect(dialog(page)).toContainText('These API keys stop with them');
  await checkScreen(page, 'deactivate-with-keys');
  await button(
    dialog(page).getByRole('listitem').filter({ hasText: 'HR feed' }),
    'Take over',
  ).click();
  await expect(dialog(page)).toContainText('Mei Chen (chen) has seen its secret');
  await button(dialog(page), 'Take over').click();
  const renewed = await dialog(page).locator('code').textContent();
  await button(dialog(page), 'Done').click();
  await expect(dialog(page).getByRole('listitem')).toHaveText([/Badge printer/]);
  await button(dialog(page), 'Deactivate').click();
  await expect(page.getByText('Deactivated Mei Chen.')).toBeVisible();
  expect((await script(renewed)).total).toBe(2);
  await expect(script(keys[0])).rejects.toThrow(/valid API key/);
  await expect(script(keys[1])).rejects.toThrow(/has stopped/);

  await goTo(page, 'Dashboard');
  await page.getByRole('link', { name: '1 API key has stopped' }).click();
  const row = page.getByRole('row', { name: 'Badge printer' });
  await expect(row).toContainText('StoppedIts owner is not active');
  await checkScreen(page, 'api-keys-stopped');
  await button(row, 'Take over').click();
  await dialog(page).getByText('Keep the old secret for now').click();
  await checkScreen(page, 'api-key-take-over');
  await button(dialog(page), 'Take over').click();
  await expect(row).toContainText('Its secret is also known to Mei Chen (chen)');
  expect((await script(keys[1])).total).toBe(2);
});
