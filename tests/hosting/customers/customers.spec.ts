import { customers } from '#contract/hosting/customers';
import { test } from '#tests/rigs/browser.ts';
import {
  button,
  card,
  checkScreen,
  choose,
  dialog,
  expect,
  goTo,
  heading,
  needKeychain,
  notice,
  operatorOf,
  owner,
  signIn,
  useMenu,
} from '#tests/rigs/console.ts';

test('an operator hosts an MSP and a customer, manages it across a lock and a restart, and takes a sign-up', async ({
  desk,
  mail,
  newPage,
}) => {
  needKeychain();
  let page = await desk.openSignedIn();
  // While there is one company, which these two do not name.
  await mail.connect(operatorOf(page), ['email']);
  await desk.addPerson('Hana Okafor');
  const row = (name) => page.getByRole('row', { name: new RegExp(`^${name}`) });
  const act = (name, action) => useMenu(page, `Actions for ${name}`, action);
  const banner = () => card(page, 'Customer being managed');

  await goTo(page, 'Accounts');
  await button(page, 'New account').click();
  for (const [label, text] of Object.entries({
    'Company name': 'Northwind',
    'First name': 'Morgan',
    'User name': 'morgan',
    Email: 'morgan@northwind.example',
  }))
    await dialog(page).getByLabel(label).fill(text);
  await choose(page, 'Kind of account', 'MSP, with customers of its own');
  await choose(page, 'How the owner gets in', 'Show me a temporary password');
  await checkScreen(page, 'accounts-create');
  await button(page, 'Create account').click();
  const temporary = await dialog(page).locator('code').textContent();
  await button(page, 'Done').click();
  await desk.api(customers.create, {
    ...{ companyName: 'Birchwood Clinic', hostName: 'birchwood', mspHostName: 'northwind' },
    ...{ firstName: 'Amara', userName: 'amara', email: 'amara@birchwood.example' },
    ownerAccess: 'mail',
  });
  await act('Birchwood Clinic', 'MSP and custom host name');
  await page.getByLabel('Custom host name').fill('birchwood.localhost');
  await button(page, 'Save').click();
  await expect(row('Birchwood')).toContainText('birchwood.localhost');
  await page.getByText('Let anyone sign up').click();
  const signUpUrl = await card(page, 'Sign-up').locator('code').textContent();
  await checkScreen(page, 'accounts');
  await goTo(page, 'MSP report');
  await card(page, 'MSPs').getByRole('row', { name: 'Northwind' }).click();
  await expect(card(page, 'Customers').getByRole('rowheader')).toHaveText([/^Birchwood/]);
  await checkScreen(page, 'msp-report');

  await goTo(page, 'Switch account');
  await act('Birchwood Clinic', 'Manage account');
  await expect(banner()).toContainText('You are managing Birchwood Clinic');
  await expect(heading(page)).toHaveText('Dashboard');
  await goTo(page, 'Users');
  await expect(page.getByRole('rowheader')).toHaveText([/Amara/]);
  await checkScreen(page, 'accounts-switched');
  await useMenu(page, /^Grace Okoro$/, 'Lock');
  await expect(button(page, 'Unlock')).toBeVisible();
  await desk.close();
  page = await desk.open();
  await page.getByLabel('Password').fill(owner.password);
  await button(page, 'Unlock').click();
  await expect(banner()).toContainText('Birchwood Clinic');
  await button(page, 'Switch back').click();
  await act('Birchwood Clinic', 'Manage account');
  await expect(banner()).toBeVisible();
  await desk.api(customers.setStatus, { hostName: 'birchwood', status: 0 });
  await expect(page.getByText('You are no longer managing Birchwood Clinic')).toBeVisible();
  await expect(banner()).toBeHidden();

  await act('Birchwood Clinic', 'Activate account');
  await button(page, 'Yes, Activate it!').click();
  await expect(notice(page)).toContainText('Account Activated');
  await act('Birchwood Clinic', 'Delete account');
  await page.getByLabel('Type Birchwood Clinic').fill('Birchwood Clinic');
  await button(page, 'Yes, delete it').click();
  await expect(dialog(page)).toBeHidden();
  await button(page, 'Filter').click();
  await choose(page, 'Active or inactive', 'Deleted');
  await checkScreen(page, 'accounts-search');
  await button(page, 'Apply').click();
  await act('Birchwood Clinic', 'Restore account');
  await button(page, 'Reset').click();
  await expect(row('Birchwood')).toContainText('Active');

  await useMenu(page, /^Grace Okoro$/, 'Sign out');
  await button(page, 'Change company').click();
  await page.getByLabel('Company host name').fill('northwind');
  await button(page, 'Continue').click();
  await signIn(page, { userName: 'morgan', password: temporary });
  await expect(page.getByLabel('New password', { exact: true })).toBeVisible();

  const browser = await newPage();
  // Chromium takes any name under localhost to this computer.
  await browser.goto(`http://birchwood.localhost:${desk.port}/login`);
  await expect(heading(browser)).toHaveText('Birchwood Clinic');
  await browser.goto(new URL('/organization', signUpUrl).href);
  await browser.getByLabel('Company host name').fill('cedar');
  await button(browser, 'Continue').click();
  await expect(browser.getByText('No company has the host name cedar.')).toBeVisible();
  await checkScreen(browser, 'organization');
  await browser.getByRole('link', { name: 'Sign up for a trial' }).click();
  await browser.getByLabel('Email').fill('viktor@cedar.example');
  await button(browser, 'Send me a link').click();
  await browser.goto((await mail.next('viktor@cedar.example')).link);
  await browser.getByLabel('Company name').fill('Cedar');
  await browser.getByLabel('First name').fill('Viktor');
  await browser.getByLabel('User name').fill('viktor');
  for (const field of await browser.locator('[type=password]').all())
    await field.fill(owner.password);
  await checkScreen(browser, 'sign-up');
  await button(browser, 'Create company').click();
  await browser.getByRole('link', { name: 'Go to sign-in' }).click();
  await expect(heading(browser)).toHaveText('Cedar');
});
