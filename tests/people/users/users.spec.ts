import { users } from '#contract/people/users';
import {
  button,
  card,
  checkScreen,
  dialog,
  expect,
  goTo,
  heading,
  openPerson,
  signIn,
  test,
  useMenu,
} from '#tests/rigs/console.ts';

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
  for (const key of ['Tab', 'Tab', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  await expect(heading(page)).toContainText('Søren');
  await page.evaluate(() => history.back());
  await expect(page.getByRole('searchbox')).toHaveValue('SOREN');

  await page.getByRole('searchbox').fill('nobody at all');
  await expect(page.getByText('No matches')).toBeVisible();
  await checkScreen(page, 'users-no-matches');
  await button(page, 'Show all').click();
  await expect(page.getByRole('searchbox')).toHaveValue('');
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
    'Dashboard',
    'My account',
    'Users',
    'Groups',
    'Readers',
    'Stations',
    'Devices',
    'Hardware tokens',
    'Biometrics',
    'Prescribers',
    'Evidence',
    'Sessions',
    'Desktop access',
    'Security',
    'Authentication log',
    'Attendance',
    'Messages sent',
    'Audit log',
    'Help',
  ]);
  await openPerson(page, 'Grace Okoro');
  await expect(page.getByText('you can see this account but not change it')).toBeVisible();
  await expect(page.getByText('No badge yet')).toBeVisible();
  await expect(page.getByRole('main').getByRole('button')).toHaveCount(0);

  await desk.api(users.edit, { uniqueUserId, roleId: 7 });
  await expect(heading(page)).toHaveText('Not allowed');
  await expect(menu.getByRole('listitem')).toHaveText([
    'My applications',
    'My delegations',
    'My account',
    'Sign-in methods',
    'Active sessions',
    'Activity history',
    'Help',
  ]);
  await page.getByRole('link', { name: 'Go to the first page' }).click();
  await expect(heading(page)).toHaveText('My applications');
  await goTo(page, 'My account');
  await expect(card(page, 'Sign-in methods')).toContainText('PasswordSet');
  await checkScreen(page, 'account');
});

test('a selection is deactivated, locked, deleted and restored, the counts filter, and a leaver is offboarded', async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  await desk.addPerson('Ana Díaz', { uid: '1EA68671', secrets: { pin: '482913' } });
  await desk.addPerson('Mei Chen');
  const tick = (name) => page.getByRole('row', { name }).locator('label').click();
  const act = async (item) => {
    await useMenu(page, 'Actions', item);
    await button(dialog(page), item).click();
  };
  const show = (name) => page.getByRole('radio', { name, exact: true }).click();

  await tick('Ana Díaz');
  await tick('Mei Chen');
  await checkScreen(page, 'users-selection');
  await act('Deactivate');
  await show('Inactive 2');
  await expect(page.getByRole('rowheader')).toHaveText([/Ana/, /Mei/]);
  await tick('Mei Chen');
  await act('Delete');
  await show('Deleted 1');
  await tick('Mei Chen');
  await act('Restore');
  await show('Everyone 3');

  await page.getByRole('columnheader').first().locator('label').click();
  await useMenu(page, 'Actions', 'Lock (2)');
  await page.getByLabel('Reason').fill('Under review');
  await checkScreen(page, 'lock-dialog');
  await button(dialog(page), 'Lock').click();
  await expect(page.getByRole('radio', { name: 'Locked 2' })).toBeVisible();

  await openPerson(page, 'Ana Díaz');
  await useMenu(page, 'Manage', 'Offboard');
  await button(dialog(page), 'Offboard').click();
  await expect(card(page, 'Badges')).toContainText('No badge yet');
  await expect(card(page, 'Sign-in')).toContainText('PINNot set');
});
