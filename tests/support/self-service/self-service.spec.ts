import { badgeFromHex, badges } from '#contract/methods/badges';
import { branding } from '#contract/platform/branding';
import { test } from '#tests/rigs/browser.ts';
import {
  bothThemes,
  button,
  card,
  checkScreen,
  dialog,
  enrolApp,
  expect,
  giveAppCode,
  goTo,
  heading,
  notice,
  openPerson,
  operatorOf,
  signIn,
  typeAsReader,
  useMenu,
} from '#tests/rigs/console.ts';

const email = 'zoe@harbour.example';
const nurse = { userName: 'okafor', password: 'Quiet-Ward-77' };

async function choosePassword(page, password) {
  await page.getByLabel('New password', { exact: true }).fill(password);
  await page.getByLabel('Confirm password').fill(password);
  await button(page, 'Save password').click();
}

test('an invitation by mail leads, with no console, to a password, an app, the portal and a reset', async ({
  desk,
  mail,
  newPage,
}) => {
  const page = await desk.openSignedIn();
  await mail.connect(operatorOf(page));
  await desk.api(branding.save, { primaryColor: '#0b6e4f' });
  await desk.addPerson('Zoë Okafor', { email, mobile: '3125550142' });
  await openPerson(page, 'Zoë Okafor');
  await useMenu(page, 'Manage', 'Invite by mail');
  await button(dialog(page), 'Invite by mail').click();
  await expect(notice(page)).toContainText('The invitation is on its way');

  const browser = await newPage();
  const { link } = await mail.next(email, /activation/);
  await browser.goto(link);
  await expect(button(browser, 'Save password')).toHaveCSS('background-color', 'rgb(11, 110, 79)');
  await checkScreen(browser, 'invitation');
  await choosePassword(browser, nurse.password);
  const key = await enrolApp(browser);
  await browser.getByRole('link', { name: 'Go to sign-in' }).click();
  await signIn(browser, nurse);
  await giveAppCode(browser, key);
  await goTo(browser, 'Sign-in methods');
  await expect(card(browser, 'Second factors')).toContainText('Authenticator app');
  await checkScreen(browser, 'portal', bothThemes);

  await button(browser, 'Verify +1 312 555 0142').click();
  await dialog(browser).getByText('Code by text or call').click();
  await button(browser, 'Send the code').click();
  await expect(browser.getByRole('button', { name: /^Resend in \d\d s$/ })).toBeDisabled();
  await browser.getByLabel('Code', { exact: true }).fill((await mail.next('+13125550142')).code);
  await checkScreen(browser, 'enrol-code');
  await button(dialog(browser), 'Continue').click();
  await expect(dialog(browser)).toContainText('The number is verified');
  await button(dialog(browser), 'Done').click();

  const phone = await newPage({ isPhone: true });
  await browser.setViewportSize(phone.viewportSize());
  await checkScreen(browser, 'portal-phone');
  await phone.goto(link);
  await expect(heading(phone)).toHaveText('This link does not work');
  await phone.getByRole('link', { name: 'Trouble getting in?' }).click();
  await phone.getByLabel('User name').fill(nurse.userName);
  await checkScreen(phone, 'trouble');
  await button(phone, 'Mail me a link').click();
  await phone.goto((await mail.next(email, /resetpassword/)).link);
  await choosePassword(phone, 'Another-Ward-88');
  await phone.getByRole('link', { name: 'Go to sign-in' }).click();
  await signIn(phone, { ...nurse, password: 'Another-Ward-88' });
  await expect(phone.getByLabel('Authenticator app')).toBeVisible();
  await browser.reload();
  await expect(button(browser, 'Sign in')).toBeVisible();
});

test('an end user enrols their own badge, ends another session and reads their history', async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  await desk.addPerson('Zoë Okafor', { secrets: { password: nurse.password } });
  await useMenu(page, /^Grace Okoro$/, 'Sign out');
  await desk.failSignIn(nurse.userName);
  await desk.sessionOf(nurse);
  await signIn(page, nurse);

  await goTo(page, 'Sign-in methods');
  await button(page, 'Enrol my badge').click();
  await expect(heading(page)).toHaveText('Enrol my badge');
  await typeAsReader(page, '1EA68671');
  await checkScreen(page, 'own-badge');
  await typeAsReader(page, '1EA68671');
  await expect(notice(page)).toContainText('Your badge is enrolled');
  expect((await desk.api(badges.lookUp, badgeFromHex('1EA68671'))).user.userName).toBe('okafor');

  await goTo(page, 'Active sessions');
  await expect(page.getByRole('main').getByRole('listitem')).toHaveCount(2);
  await checkScreen(page, 'own-sessions');
  await button(page, 'End session').click();
  await expect(page.getByRole('main').getByRole('listitem')).toHaveText([/This session/]);
  await goTo(page, 'Activity history');
  await expect(
    page.getByRole('row', { name: 'Sign-in' }).filter({ hasText: 'Refused' }),
  ).toBeVisible();
  await checkScreen(page, 'own-activity');
});
