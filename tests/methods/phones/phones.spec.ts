import { companies } from '#contract/platform/companies';
import { test } from '#tests/rigs/browser.ts';
import {
  bothThemes,
  button,
  card,
  checkCaller,
  checkScreen,
  dialog,
  expect,
  goTo,
  heading,
  openPerson,
  signIn,
  useMenu,
} from '#tests/rigs/console.ts';
import { appCode } from '#tests/rigs/phone.ts';
import { demand } from '#tests/rigs/policy.ts';

const nurse = { userName: 'okafor', password: 'Quiet-Ward-77' };

test('the desk enrols an app where no phone can reach it, and a temporary code stands in for that', async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  await desk.addPerson('Zoë Okafor', { secrets: { password: nurse.password } });
  await demand(desk.api, { second: ['totp'] });
  await desk.api(companies.saveSettings, { isEnableEnrollment: false });
  await expect(desk.sessionOf(nurse)).rejects.toThrow('not set up');
  await openPerson(page, 'Zoë Okafor');
  const why = card(page, "Why can't they get in?");
  await expect(why).toContainText('They had none of the factors');
  await expect(why).not.toContainText('Nothing blocks them');
  await button(why, 'Enrol phone').click();
  await checkCaller(page);
  await button(dialog(page), 'Continue').click();

  await dialog(page).getByText('Push', { exact: true }).click();
  await expect(dialog(page)).toContainText('A phone cannot reach this service');
  await dialog(page).getByText('Authenticator app', { exact: true }).click();
  await expect(dialog(page).getByRole('img', { name: 'QR code' })).toBeVisible();
  await checkScreen(page, 'enrol-app');
  const key = (await dialog(page).locator('code').textContent()).replaceAll(' ', '');
  await page.getByLabel('Code that the app shows').fill(appCode(key));
  await button(page, 'Confirm identity').click();
  await expect(dialog(page)).toContainText('The phone is enrolled');
  await expect(card(page, 'Second factors')).toContainText(/Verified.*Authenticator app/);

  await useMenu(page, 'Manage', 'Give a temporary code');
  await checkCaller(page);
  await button(dialog(page), 'Give a temporary code').click();
  const temporary = await dialog(page)
    .getByText(/^\d{5} \d{5}$/)
    .textContent();
  await button(dialog(page), 'Done').click();
  await checkScreen(page, 'second-factors');

  await useMenu(page, /^Grace Okoro$/, 'Sign out');
  await signIn(page, nurse);
  await page.getByLabel('Authenticator app').fill('000000');
  await page.keyboard.press('Enter');
  await expect(page.getByLabel('Authenticator app')).toHaveAttribute('aria-invalid', 'true');
  await checkScreen(page, 'second-step');
  await useMenu(page, 'Use another way', 'Temporary code');
  await page.getByLabel('Temporary code').fill(temporary);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('banner')).toContainText('Zoë Okafor');
});

test('a phone page is enrolled, signs in by number, verifies a caller and reports a fraud', async ({
  desk,
  newPage,
}) => {
  const { page, url } = await desk.openOnServer();
  await desk.addPerson('Zoë Okafor', { secrets: { password: nurse.password } });
  await openPerson(page, 'Zoë Okafor');
  await button(card(page, 'Second factors'), 'Enrol phone').click();
  await checkCaller(page);
  await button(dialog(page), 'Continue').click();
  const code = await dialog(page).locator('code').textContent();
  await checkScreen(page, 'enrol-push');

  const phone = await newPage({ isPhone: true });
  await phone.goto(`${url}/phone#${code}`);
  await expect(button(phone, 'Use this phone')).toBeVisible();
  await expect(dialog(page)).toContainText('Scanned');
  await checkScreen(phone, 'phone-enrol');
  await button(phone, 'Use this phone').click();
  await button(phone, 'Approve').click();
  await expect(dialog(page)).toContainText('The phone is enrolled');
  await demand(desk.api, { second: ['visualPush'] });
  // The key must outlast the page.
  await phone.reload();

  const browser = await newPage();
  const sendPush = async () => {
    await browser.goto(`${url}/login`);
    await signIn(browser, nurse);
    await button(browser, 'Send a push').click();
  };
  const approveWith = async (screen, label) => {
    await phone.getByLabel(label).fill(await screen.getByText(/^\d\d$/).textContent());
    await button(phone, 'Approve').click();
  };
  await sendPush();
  await expect(heading(phone)).toHaveText('Are you signing in?');
  await checkScreen(phone, 'phone-push', bothThemes);
  await checkScreen(browser, 'push-waiting', bothThemes);
  await approveWith(browser, 'Number on your screen');
  await expect(heading(browser)).toHaveText('My applications');
  await button(browser, 'Sign out').click();
  await expect(button(browser, 'Sign in')).toBeVisible();

  await sendPush();
  await button(phone, 'This was not me').click();
  await expect(button(browser, 'Sign in')).toBeVisible();
  await goTo(page, 'Security');
  await expect(page.getByRole('row', { name: 'Zoë Okafor' })).toContainText('This was not me');
  await checkScreen(page, 'security');
  await button(page, 'Resolve').click();
  await page.getByLabel('What was done?').fill('Replacing her password');
  await button(dialog(page), 'Resolve').click();
  await expect(page.getByText('No alerts')).toBeVisible();

  await openPerson(page, 'Zoë Okafor');
  await useMenu(page, 'Manage', 'Reset password');
  await checkCaller(page, 'They approved a push on their phone');
  await button(dialog(page), 'Send a push').click();
  await approveWith(dialog(page), 'Number that they read out');
  await expect(dialog(page)).toContainText('Zoë Okafor approved the push');
  await button(dialog(page), 'Reset password').click();
  await expect(dialog(page)).toContainText('Temporary password');
});
