import { roleIds } from '#contract/people/roles';
import {
  button,
  checkScreen,
  choose,
  dialog,
  expect,
  giveAppCode,
  goTo,
  heading,
  typeAsReader,
  useMenu,
  test,
} from '#tests/rigs/component.ts';

test('making an administrator asks for the second factor that the operator holds, and keeps the form', async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  const fields = { roleId: roleIds.administrator, uid: '1EA68671', secrets: { pin: '482913' } };
  const key = await desk.giveApp(await desk.addPerson('Ana Reyes', fields));
  await useMenu(page, /^Grace Okoro$/, 'Sign out');
  await expect(button(page, 'Sign in')).toBeVisible();
  await typeAsReader(page, fields.uid);
  await page.getByLabel('PIN').fill(fields.secrets.pin);
  await page.keyboard.press('Enter');

  await goTo(page, 'Users');
  await button(page, 'Add user').click();
  await page.getByLabel('First name').fill('Hal');
  await page.getByLabel('User name').fill('hal');
  await choose(page, 'Role', 'Help desk');
  await button(page, 'Add user').click();
  await expect(dialog(page)).toContainText('Confirm that it is you');
  await checkScreen(page, 'fresh-factor');
  await giveAppCode(dialog(page), key);
  await expect(heading(page)).toHaveText('Hal');
});
