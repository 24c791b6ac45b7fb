import {
  button,
  checkScreen,
  expect,
  heading,
  notice,
  owner,
  signIn,
  test,
  useMenu,
} from '#tests/rigs/component.ts';

test('a password is changed from the user menu', async ({ desk }) => {
  const page = await desk.openSignedIn();
  const password = 'Quiet-Ward-77';
  await useMenu(page, 'Grace Okoro', 'Change password');
  await page.getByLabel('Your current password').fill('Not it');
  await page.getByLabel('New password').fill(password);
  await page.getByLabel('Confirm password').fill(password);
  await button(page, 'Change password').click();
  await expect(page.getByLabel('Your current password')).toHaveAccessibleDescription(
    'That is not right. Try again.',
  );
  await checkScreen(page, 'change-password');
  await page.getByLabel('Your current password').fill(owner.password);
  await button(page, 'Change password').click();
  await expect(notice(page)).toContainText('Password saved successfully.');

  await useMenu(page, 'Grace Okoro', 'Sign out');
  await signIn(page, { ...owner, password });
  await expect(heading(page)).toHaveText('Dashboard');
});
