import { users } from '#contract/people/users';
import {
  button,
  card,
  checkScreen,
  choose,
  expect,
  goTo,
  heading,
  test,
} from '#tests/rigs/component.ts';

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
  await expect(page.getByText('This is required.')).toHaveCount(2);
  await choose(page, 'How did you verify', 'Confirmed by their manager');
  await page.getByLabel('Ticket').fill('INC-7');
  await checkScreen(page, 'edit-user');
  await button(page, 'Save').click();
  await expect(card(page, 'Details')).toContainText('+1 312 555 0142');
  await expect(card(page, 'Details')).toContainText('Set by a colleague');
  await expect(card(page, 'History')).toContainText('Role: User → Help desk');
  await expect(card(page, 'History')).toContainText(
    'Verified: Confirmed by their manager · Ticket INC-7',
  );
});
