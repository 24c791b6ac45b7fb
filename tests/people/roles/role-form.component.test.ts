import {
  button,
  checkScreen,
  choose,
  dialog,
  expect,
  goTo,
  heading,
  pick,
  test,
} from '#tests/rigs/component.ts';

test('a custom role is made in the table of permissions, and given to a new administrator', async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  await desk.addPerson('Ana Díaz');
  await goTo(page, 'Roles');
  await expect(page.getByRole('rowheader')).toHaveCount(10);
  await checkScreen(page, 'roles');
  await page.getByRole('row', { name: 'Help desk' }).click();
  await expect(page.getByText('A built-in role cannot be changed.')).toBeVisible();

  await button(page, 'Make a copy').click();
  await page.getByLabel('Role name').fill('Night desk');
  const box = (name) => page.getByRole('checkbox', { name, exact: true });
  await box('Users: Edit').press('Space');
  await expect(box('Users: Edit')).not.toBeChecked();
  await box('Users: Import').press('Space');
  await expect(box('Users: Edit')).toBeChecked();
  await checkScreen(page, 'role');
  await button(page, 'Add role').click();
  await expect(page.getByRole('row', { name: 'Night desk' })).toContainText('Custom');

  await goTo(page, 'Administrators');
  await button(page, 'Add administrator').click();
  await pick(page, 'Find the person', 'Ana Díaz');
  await choose(page, 'User Role', 'Night desk');
  await button(dialog(page), 'Change role').click();
  await expect(page.getByRole('row', { name: 'Ana Díaz' })).toContainText('Night desk');
  await checkScreen(page, 'administrators');

  await goTo(page, 'Roles');
  await page.getByRole('row', { name: 'Night desk' }).click();
  await expect(heading(page)).toHaveText('Night desk');
  await button(page, 'Delete role').click();
  await button(dialog(page), 'Delete role').click();
  await expect(dialog(page)).toContainText('is still held');
});
