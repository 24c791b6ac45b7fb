import { users } from '../../contract/users/index.ts';
import {
  button,
  card,
  checkScreen,
  choose,
  expect,
  goTo,
  heading,
  openPerson,
  signIn,
  test,
  useMenu,
} from '../rigs/console.ts';

test('people are searched as one types, sorted and paged, and Back returns to the same list', async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  await desk.lanyard.json(['sample', '--users', '45', '--audit', '30']);
  // Another process made the change, and the open list follows by itself.
  await expect(page.getByText('Page 1 of 3 · 46 in all')).toBeVisible();
  await checkScreen(page, 'users');

  await button(page, 'Next').click();
  await expect(page.getByText('Page 2 of 3')).toBeVisible();
  await page.getByRole('columnheader', { name: 'Name', exact: true }).click();
  await expect(page.getByRole('row').nth(1)).toContainText('Yusuf');

  await page.getByRole('searchbox').pressSequentially('SOREN', { delay: 60 });
  await expect(page.getByRole('rowheader')).toHaveText([/Søren/]);
  for (const key of ['Tab', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  await expect(heading(page)).toContainText('Søren');
  await page.evaluate(() => history.back());
  await expect(page.getByRole('searchbox')).toHaveValue('SOREN');

  await page.getByRole('searchbox').fill('nobody at all');
  await expect(page.getByText('No matches')).toBeVisible();
  await checkScreen(page, 'users-no-matches');
  await button(page, 'Show all').click();
  await expect(page.getByRole('searchbox')).toHaveValue('');

  await goTo(page, 'Audit log');
  await expect(page.getByRole('row')).toHaveCount(21);
  await checkScreen(page, 'audit-log');
  await page.getByText('Refusals only').click();
  await expect(page.getByRole('rowheader')).toHaveText(Array(3).fill(/Refused.*Wrong answer/));
});

test('the form keeps its input after a refusal, asks before losing it, and acts once', async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  await button(page, 'Add user').click();
  await page.getByLabel('First name').fill('<b>Pat</b>');
  await page.getByLabel('Last name').fill("O'Brien");
  await page.getByLabel('User name').fill('OWNER');
  await button(page, 'Add user').click();
  await expect(page.getByText('Someone already has the user name OWNER.')).toBeVisible();
  await expect(page.getByLabel('User name')).toBeFocused();
  await checkScreen(page, 'add-user');

  await goTo(page, 'Readers');
  await button(page, 'Keep editing').click();
  await page.getByLabel('User name').fill('pobrien');
  await button(page, 'Add user').dblclick();
  await expect(heading(page)).toHaveText("<b>Pat</b> O'Brien");
  await expect(card(page, 'History').getByRole('rowheader')).toHaveCount(1);

  await button(page, 'Edit').click();
  const [{ uniqueUserId }] = (await desk.api(users.list, { search: 'pobrien' })).rows;
  await desk.api(users.edit, { uniqueUserId, department: 'Set by a colleague' });
  await page.getByLabel('Mobile phone').fill('(312) 555-0142');
  await choose(page, 'Role', 'Help desk');
  await button(page, 'Save').click();
  await expect(card(page, 'Details')).toContainText('+1 312 555 0142');
  await expect(card(page, 'Details')).toContainText('Set by a colleague');
  await expect(card(page, 'History')).toContainText('Role: User → Help desk');
});

test('the menu and the controls follow the role, live', async ({ desk }) => {
  const page = await desk.openSignedIn();
  const menu = page.getByRole('navigation');
  expect((await menu.boundingBox()).width).toBe(260);
  await button(page, 'Collapse the menu').click();
  expect((await menu.boundingBox()).width).toBe(78);
  await page.getByRole('button', { name: 'Grace Okoro' }).click();
  await checkScreen(page, 'user-menu');
  await page.getByRole('menuitemradio', { name: 'Dark' }).click();
  await expect
    .poll(() => desk.app.evaluate(({ nativeTheme }) => nativeTheme.themeSource))
    .toBe('dark');
  await button(page, 'Expand the menu').click();

  const password = 'Quiet-Ward-77';
  const { uniqueUserId } = await desk.addPerson('Hal Desk', { roleId: 5, secrets: { password } });
  await useMenu(page, 'Grace Okoro', 'Sign out');
  await signIn(page, { userName: 'desk', password });
  await expect(menu.getByRole('listitem')).toHaveText([
    'Users',
    'My account',
    'Readers',
    'Stations',
    'Audit log',
  ]);
  await openPerson(page, 'Grace Okoro');
  await expect(page.getByText('you can see this account but not change it')).toBeVisible();
  await expect(page.getByText('No badge yet')).toBeVisible();
  await expect(page.getByRole('main').getByRole('button')).toHaveCount(0);

  await desk.api(users.edit, { uniqueUserId, roleId: 7 });
  await expect(heading(page)).toHaveText('Not allowed');
  await expect(menu.getByRole('listitem')).toHaveText(['My account']);
  await page.getByRole('link', { name: 'Go to the first page' }).click();
  await expect(card(page, 'Sign-in methods')).toContainText('PasswordSet');
  await checkScreen(page, 'account');
});
