import { phones } from '#contract/methods/phones';
import { groups } from '#contract/people/groups';
import { plugInSecurityKey, test } from '#tests/rigs/browser.ts';
import {
  button,
  card,
  checkCaller,
  checkScreen,
  dialog,
  enrolApp,
  expect,
  heading,
  openPerson,
  signIn,
  useMenu,
} from '#tests/rigs/console.ts';
import { demand } from '#tests/rigs/policy.ts';

const password = 'Quiet-Ward-77';
const [zoe, mei] = ['okafor', 'chen'].map((userName) => ({ userName, password }));
const title = 'Set up a second factor';

test('people enrol while they sign in, and after a lost phone only with a temporary code', async ({
  desk,
  newPage,
}) => {
  const { page, url } = await desk.openOnServer();
  const people = [];
  for (const name of ['Zoë Okafor', 'Mei Chen'])
    people.push((await desk.addPerson(name, { secrets: { password } })).uniqueUserId);
  const { groupId } = await desk.api(groups.add, { groupName: 'Nurses', uniqueUserIdList: people });
  await demand(desk.api, { second: ['totp', 'push', 'passkey'], groupId });

  // The phone page, from a browser. Leaving halfway costs nothing.
  const [browser, phone] = [await newPage(), await newPage({ isPhone: true })];
  await browser.goto(`${url}/login`);
  await signIn(browser, mei);
  await expect(heading(browser)).toHaveText(title);
  await browser.reload();
  await signIn(browser, mei);
  await expect(browser.getByRole('img', { name: 'QR code' })).toBeVisible();
  await checkScreen(browser, 'enrol-at-sign-in-app');
  await desk.api(phones.startEnrolment, {
    uniqueUserId: people[1],
    verification: { method: 'inPerson', ticket: 'INC-7' },
  });
  await expect(button(browser, 'Show a new code')).toBeVisible();
  await checkScreen(browser, 'enrol-at-sign-in-replaced');
  await button(browser, 'Show a new code').click();
  await expect(browser.getByRole('img', { name: 'QR code' })).toBeVisible();
  await browser.getByText('Push', { exact: true }).click();
  await checkScreen(browser, 'enrol-at-sign-in-push');
  await phone.goto(`${url}/phone#${await browser.locator('code').textContent()}`);
  await button(phone, 'Use this phone').click();
  await button(phone, 'Approve').click();
  await expect(heading(browser)).toHaveText('My applications');

  // A passkey, on the phone that is then lost.
  await plugInSecurityKey(phone);
  await phone.goto(`${url}/login`);
  await signIn(phone, zoe);
  await expect(phone.getByRole('link', { name: 'Add the account' })).toHaveAttribute(
    'href',
    /^otpauth:/,
  );
  await checkScreen(phone, 'enrol-at-sign-in-phone');
  await phone.getByText('Passkey', { exact: true }).click();
  await button(phone, 'Add a passkey').click();
  await expect(heading(phone)).toHaveText('My applications');

  await openPerson(page, 'Zoë Okafor');
  await useMenu(page, 'Manage', 'Lost phone');
  await expect(dialog(page).getByRole('checkbox', { name: /^Keep/ })).not.toBeChecked();
  await checkCaller(page);
  await checkScreen(page, 'lost-phone');
  await button(dialog(page), 'Revoke and replace').click();
  await expect(dialog(page).getByRole('img', { name: 'QR code' })).toBeVisible();
  await page.keyboard.press('Escape');

  await phone.goto(`${url}/login`);
  await signIn(phone, zoe);
  await expect(phone.getByRole('alert')).toContainText('temporary code');
  await checkScreen(phone, 'enrol-needs-code');
  const why = card(page, "Why can't they get in?");
  await expect(why).toContainText('They need a second factor');
  await checkScreen(page, 'second-factor-missing');
  await button(why, 'Give a temporary code').first().click();
  await checkCaller(page);
  await button(dialog(page), 'Give a temporary code').click();
  const temporary = await dialog(page)
    .getByText(/^\d{5} \d{5}$/)
    .textContent();
  await button(dialog(page), 'Done').click();

  await useMenu(page, /^Grace Okoro$/, 'Sign out');
  await signIn(page, zoe);
  await page.getByLabel('Temporary code').fill(temporary);
  await page.keyboard.press('Enter');
  await expect(button(page, 'Not now')).toBeVisible();
  await expect(page.getByRole('img', { name: 'QR code' })).toBeVisible();
  await checkScreen(page, 'enrol-after-code');
  await enrolApp(page);
  await expect(heading(page)).toHaveText('My applications');
});
