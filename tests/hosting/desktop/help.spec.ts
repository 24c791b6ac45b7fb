import { paths } from '#contract/platform/core';
import {
  button,
  checkScreen,
  expect,
  goTo,
  heading,
  owner,
  test,
  typeAsReader,
  useMenu,
  visit,
} from '#tests/rigs/console.ts';

test('Help opens the manual at the present screen, and a half-filled form stays as it is', async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  const help = page.getByRole('dialog', { name: 'Help' });
  const title = (name) => help.getByRole('heading', { name, exact: true });

  await goTo(page, 'Roles');
  await button(page, 'Help').click();
  await expect(title('Roles')).toBeInViewport();
  await checkScreen(page, 'manual-roles');

  await button(help, 'Contents').click();
  await help.getByRole('link', { name: 'Help desk' }).first().click();
  const picture = help.getByRole('img').first();
  await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  await checkScreen(page, 'manual-guide');
  await button(help, 'Back').click();
  await button(help, 'Back').click();
  await expect(title('Roles')).toBeInViewport();
  await page.keyboard.press('Escape');

  await visit(page, paths.addUser);
  await page.getByLabel('First name').fill('Mei');
  await page.keyboard.press('F1');
  await expect(title('The Users list')).toBeInViewport();
  await button(help, 'Close help').click();
  await expect(page.getByLabel('First name')).toHaveValue('Mei');

  // The lock screen must not have to wait behind the manual.
  await page.keyboard.press('F1');
  await expect(help).toBeVisible();
  await page.keyboard.press('Control+L');
  await expect(help).toBeHidden();
  await expect(page.getByLabel('Password')).toBeFocused();
  await page.getByLabel('Password').fill(owner.password);
  await page.keyboard.press('Enter');
  await button(help, 'Close help').click();
  await expect(help).toBeHidden();
  await expect(page.getByLabel('First name')).toHaveValue('Mei');
});

test('Help gives way to a tap, leads nowhere from over a dialog, and opens at sign-in', async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  const help = page.getByRole('dialog', { name: 'Help' });
  await desk.addPerson('Ana Díaz', { uid: '1EA68671' });

  await goTo(page, 'API keys');
  await button(page, 'Create key').click();
  await page.keyboard.press('F1');
  await expect(button(help, 'Contents')).toBeVisible();
  await expect(button(help, 'Common jobs and shortcuts')).toBeHidden();
  await button(help, 'Close help').click();
  await button(page, 'Cancel').click();

  await page.keyboard.press('F1');
  await expect(help).toBeVisible();
  await typeAsReader(page, '1EA68671');
  await expect(heading(page)).toHaveText('Ana Díaz');
  await expect(help).toBeHidden();

  await useMenu(page, 'Grace Okoro', 'Sign out');
  await expect(button(page, 'Sign in')).toBeVisible();
  await page.keyboard.press('F1');
  await expect(help.getByRole('heading', { name: 'If something goes wrong' })).toBeInViewport();
});
