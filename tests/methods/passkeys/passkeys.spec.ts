import { companies } from '#contract/platform/companies';
import { asSystemBrowser, plugInSecurityKey, test } from '#tests/rigs/browser.ts';
import {
  button,
  card,
  checkScreen,
  dialog,
  expect,
  goTo,
  heading,
  useMenu,
} from '#tests/rigs/console.ts';

test('a passkey is made in the system browser, and then signs in at the console and in that browser', async ({
  desk,
  newPage,
}) => {
  const page = await desk.openSignedIn();
  const browser = await newPage();
  await plugInSecurityKey(browser);
  const followLink = await asSystemBrowser(desk, browser);
  await desk.api(companies.saveSettings, { offersPasskeys: true });

  await goTo(page, 'Dashboard');
  await button(page, 'Set one up').click();
  await dialog(page).getByLabel('Name').fill('Blue key');
  await checkScreen(page, 'passkey-add');
  await button(dialog(page), 'Continue').click();
  await followLink();
  await expect(card(page, 'Second factors')).toContainText('Blue key');

  await button(page, 'Create new codes').click();
  await button(dialog(page), 'Create new codes').click();
  await expect(dialog(page)).toContainText('shown only');
  await checkScreen(page, 'recovery-codes');
  await button(dialog(page), 'Done').click();
  await expect(card(page, 'Recovery codes')).toContainText('10 codes are left');
  await checkScreen(page, 'sign-in-methods');

  await useMenu(page, /^Grace Okoro$/, 'Sign out');
  await button(page, 'Use a passkey').click();
  await followLink();
  await expect(page.getByRole('banner')).toContainText('Grace Okoro');

  await browser.goto(`http://localhost:${desk.port}/login`);
  await button(browser, 'Use a passkey').click();
  await expect(heading(browser)).toHaveText('My applications');
});
