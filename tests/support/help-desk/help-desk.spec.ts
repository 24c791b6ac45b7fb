import { roleIds } from '#contract/people/roles';
import {
  button,
  card,
  checkScreen,
  choose,
  dialog,
  expect,
  heading,
  owner,
  signIn,
  test,
  typeAsReader,
  useMenu,
} from '#tests/rigs/console.ts';

const password = 'Quiet-Ward-77';

test('a caller is found with Ctrl+K, unlocked and given a temporary password, which sets a new one', async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  await desk.addPerson('Zoë Okafor', { mobile: '3125550142', secrets: { password } });
  await desk.failSignIn('okafor', 11);

  await page.keyboard.press('Control+k');
  await page.keyboard.type('verif');
  await expect(page.getByRole('menuitem')).toHaveText(['Applications', 'Audit log']);
  await page.getByRole('searchbox', { name: 'Find a person' }).fill('add gr');
  await expect(page.getByRole('menuitem')).toHaveText(['Add group', 'Add to group…']);
  await page.getByRole('searchbox', { name: 'Find a person' }).fill('');
  await checkScreen(page, 'palette');
  await page.keyboard.type('zoe', { delay: 80 });
  await expect(page.getByRole('menuitem', { name: 'Zoë Okafor' })).toHaveAttribute('data-focused');
  await page.keyboard.press('Enter');
  await expect(heading(page)).toHaveText('Zoë Okafor');

  const why = card(page, "Why can't they get in?");
  await expect(why.getByRole('listitem')).toHaveText([
    /Locked in part: Password from unfamiliar places.*Too many wrong tries.*Unlock/,
    /was locked/,
    /Wrong password.*10 times.*Reset password/,
  ]);
  await checkScreen(page, 'help-desk');
  await button(why, 'Unlock').click();
  await button(dialog(page), 'Unlock').click();
  await expect(why).toContainText('Nothing blocks them');

  await page.keyboard.press('Control+k');
  await page.keyboard.type('reset');
  await page.getByRole('menuitem', { name: 'Reset password' }).click();
  await choose(page, 'How did you verify', 'Called back on the number on record');
  await expect(dialog(page)).toContainText('+1 312 555 0142');
  await page.getByLabel('Ticket').fill('INC-1042');
  await checkScreen(page, 'reset-password');
  await button(dialog(page), 'Reset password').click();
  const temporary = await page.getByRole('code').textContent();
  await button(page, 'Done').click();
  await expect(card(page, 'History')).toContainText('Ticket INC-1042');

  await useMenu(page, 'Grace Okoro', 'Sign out');
  await signIn(page, { userName: 'okafor', password: temporary });
  await page.getByLabel('New password').fill('Chosen-Alone-5');
  await page.getByLabel('Confirm password').fill('Chosen-Alone-5');
  await checkScreen(page, 'replace-temporary-password');
  await button(page, 'Save and sign in').click();
  await expect(heading(page)).toHaveText('My applications');
});

test('the lock hides the console, keeps the form, outlives a restart, and a badge and PIN take over', async ({
  desk,
}) => {
  let page = await desk.openSignedIn();
  await desk.addPerson('Hal Desk', {
    roleId: roleIds.helpDesk,
    uid: '1EA68671',
    secrets: { pin: '482913' },
  });
  await button(page, 'Add user').click();
  await page.getByLabel('First name').fill('Half typed');
  await page.getByRole('button', { name: 'Role' }).click();
  await page.keyboard.press('Control+l');
  await expect(heading(page)).toHaveText('Locked');
  await expect(page.getByLabel('First name')).toBeHidden();
  await expect(page.getByRole('listbox')).toBeHidden();
  const answer = await page.evaluate(() => window.lanyard.call('users.list', {}));
  expect(answer.failure.error).toBe('notAllowedNow');
  await checkScreen(page, 'locked');

  await page.keyboard.type(owner.password, { delay: 40 });
  await button(page, 'Unlock').click();
  await expect(page.getByLabel('First name')).toHaveValue('Half typed');

  await page.keyboard.press('Control+l');
  await expect(heading(page)).toHaveText('Locked');
  await desk.close();
  page = await desk.open();
  test.skip(process.env.RIG_HAS_KEYCHAIN !== 'yes', 'A session resumes only with a keychain.');
  await expect(heading(page)).toHaveText('Locked');

  await typeAsReader(page, '1EA68671');
  await expect(heading(page)).toHaveText('Hal Desk');
  await page.getByLabel('PIN').fill('482913');
  await button(page, 'Sign in').click();
  await page.getByRole('link', { name: 'Audit log' }).click();
  await expect(page.getByRole('button', { name: 'Hal Desk' })).toBeVisible();
  await expect(page.getByRole('row', { name: 'Signed out' })).toContainText('Grace Okoro');
});
