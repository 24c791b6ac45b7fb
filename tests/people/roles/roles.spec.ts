import { users } from '#contract/people/users';
import { clientFor } from '#tests/rigs/command.ts';
import { button, checkScreen, choose, dialog, expect, goTo, test } from '#tests/rigs/console.ts';

test('an API key is shown once, works, shows its use, and is revoked', async ({ desk }) => {
  const page = await desk.openSignedIn();
  await goTo(page, 'API keys');
  await button(page, 'Create key').click();
  await page.getByLabel('Name').fill('HR feed');
  await choose(page, 'Role', 'Read-only');
  await button(dialog(page), 'Create key').click();
  const key = await page.getByRole('code').textContent();
  await button(page, 'Copy').click();
  await expect.poll(() => desk.app.evaluate(({ clipboard }) => clipboard.readText())).toBe(key);
  await checkScreen(page, 'api-key-shown');
  await button(page, 'Done').click();

  const row = page.getByRole('row', { name: 'HR feed' });
  await expect(row).toContainText('Never');
  const script = clientFor(`http://127.0.0.1:${desk.port}`, key);
  expect((await script(users.list)).total).toBe(1);
  await goTo(page, 'Users');
  await goTo(page, 'API keys');
  await expect(row).not.toContainText('Never');
  await checkScreen(page, 'api-keys');
  await button(row, 'Revoke').click();
  await button(dialog(page), 'Revoke').click();
  await expect(row).toContainText('Revoked');
  await expect(script(users.list)).rejects.toThrow(/valid API key/);
});
