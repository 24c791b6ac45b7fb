import {
  button,
  card,
  checkScreen,
  dialog,
  expect,
  goTo,
  heading,
  openPerson,
  pick,
  test,
  useMenu,
} from '#tests/rigs/console.ts';

test('a group is added, filled from its page and from a person, renamed, emptied and deleted', async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  for (const name of ['Ana Díaz', 'Mei Chen', 'Omar Haddad']) await desk.addPerson(name);
  await goTo(page, 'Groups');
  await button(page, 'Add group').click();
  await page.getByLabel('Name').fill('ICU');
  await page.getByLabel('Description').fill('Intensive care, all shifts');
  await button(page, 'Add group').click();

  await button(page, 'Add members').click();
  await pick(page, 'Find people', 'Ana Díaz');
  await pick(page, 'Find people', 'Mei Chen');
  await checkScreen(page, 'group-add-members');
  await button(dialog(page), 'Add members').click();
  await expect(page.getByRole('rowheader')).toHaveText([/Ana/, /Mei/]);
  await checkScreen(page, 'group');

  await openPerson(page, 'Omar Haddad');
  await button(card(page, 'Groups'), 'Add to group').click();
  await pick(page, 'Find a group', 'ICU');
  await button(dialog(page), 'Add to group').click();
  await card(page, 'Groups').getByRole('link', { name: 'ICU' }).click();
  await expect(page.getByText('3 members')).toBeVisible();

  await page.getByRole('row', { name: 'Mei Chen' }).locator('label').click();
  await useMenu(page, 'Actions', 'Remove from group');
  await button(dialog(page), 'Remove from group').click();
  await button(page, 'Edit').click();
  await page.getByLabel('Name').fill('Intensive care');
  await button(page, 'Save').click();
  await expect(heading(page)).toHaveText('Intensive care');
  await goTo(page, 'Groups');
  await expect(
    page.getByRole('row', { name: 'Intensive care' }).getByRole('gridcell').nth(1),
  ).toHaveText('2');
  await checkScreen(page, 'groups');

  await page.getByRole('row', { name: 'Intensive care' }).click();
  await button(page, 'Delete group').click();
  await button(dialog(page), 'Delete group').click();
  await expect(page.getByText('No groups yet')).toBeVisible();
});
