import { execFileSync } from 'node:child_process';
import { cpSync, globSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { billing, seller } from '#contract/hosting/billing';
import { customers } from '#contract/hosting/customers';
import { phones } from '#contract/methods/phones';
import { sessions } from '#contract/sign-in/sessions';
import { clientFor } from '#tests/rigs/command.ts';
import {
  button,
  card,
  checkScreen,
  choose,
  dialog,
  expect,
  giveAppCode,
  goTo,
  heading,
  notice,
  owner,
  signIn,
  test,
  useMenu,
} from '#tests/rigs/console.ts';
import { cards, startGateway } from '#tests/rigs/gateway.ts';
import { appCode } from '#tests/rigs/phone.ts';
import { root } from '#tests/rigs/programs.ts';

const amara = { userName: 'amara', password: 'Birchwood-Lantern-7' };

async function hostBirchwood(desk) {
  const { temporaryPassword } = await desk.api(customers.create, {
    ...{ companyName: 'Birchwood Clinic', hostName: 'birchwood', ownerAccess: 'temporaryPassword' },
    ...{
      firstName: 'Amara',
      lastName: 'Osei',
      userName: 'amara',
      email: 'amara@birchwood.example',
    },
  });
  const url = `http://127.0.0.1:${desk.port}`;
  const who = { companyHostName: 'birchwood', userName: 'amara', password: temporaryPassword };
  const anyone = clientFor(url);
  const enrolling = { flowId: (await anyone(sessions.signIn, who)).flowId, factor: 'totp' };
  const { secret } = await anyone(phones.startSignInEnrolment, enrolling);
  const { flowId } = await anyone(sessions.answer, { ...enrolling, answer: appCode(secret) });
  const { accessToken } = await anyone(sessions.choosePassword, {
    flowId,
    newPassword: amara.password,
  });
  return { asAmara: clientFor(url, accessToken), appKey: secret };
}

async function fill(scope, values) {
  for (const [label, text] of Object.entries(values))
    await scope.getByLabel(label, { exact: true }).fill(text);
}

async function typeCard(page, scope, number, code) {
  await fill(scope, { 'Card number': number, 'Security code': code });
  for (const [label, option] of [
    ['Expiry month', '01'],
    ['Expiry year', String(new Date().getFullYear() + 5)],
  ]) {
    await scope.getByRole('button', { name: label }).click();
    await page.getByRole('option', { name: option, exact: true }).click();
  }
}

async function signInAt(page, hostName, person) {
  await button(page, 'Change company').click();
  await page.getByLabel('Company host name').fill(hostName);
  await button(page, 'Continue').click();
  await signIn(page, person);
}

const open = (page, address) =>
  page.evaluate((to) => {
    history.pushState(null, '', to);
    dispatchEvent(new PopStateEvent('popstate'));
  }, address);

test('a trial customer upgrades, is declined, adds a card, pays, buys an add-on and downloads the invoice', async ({
  desk,
}) => {
  const gateway = await startGateway();
  try {
    const page = await desk.openSignedIn();
    const row = (name) => page.getByRole('row', { name });
    const tab = (name) => page.getByRole('link', { name, exact: true }).click();
    await desk.api(seller.saveDetails, {
      name: 'Harbour Hosting',
      address: '1 Quay Road\nBoston, MA 02110',
    });
    const { asAmara, appKey } = await hostBirchwood(desk);

    await goTo(page, 'Plans and payments');
    await tab('Prices');
    await row(/^Pro/).click();
    await fill(dialog(page), { 'Billed yearly': '2,75' });
    await button(page, 'Save').click();
    await expect(dialog(page)).toContainText('such as 3.50');
    await fill(dialog(page), { 'Billed yearly': '2.75' });
    await button(page, 'Save').click();
    await expect(row(/^Pro/)).toContainText('$2.75');
    await checkScreen(page, 'billing-prices');
    await tab('Seller details');
    await fill(page, {
      'How to pay offline': 'Send a check to 1 Quay Road.',
      'Terms page': 'https://harbour.example/terms',
    });
    await button(page, 'Save').click();
    await expect(notice(page)).toContainText('saved');
    await checkScreen(page, 'billing-seller');
    await tab('Payment gateway');
    await page.getByText('Take cards through a gateway').click();
    const { url, publicKey, secretKey } = gateway.settings;
    await fill(page, { 'Gateway address': url, 'Public key': publicKey, 'Secret key': secretKey });
    await button(page, 'Save').click();
    await expect(page.getByText('Test mode.')).toBeVisible();
    await checkScreen(page, 'billing-gateway');

    await useMenu(page, /^Grace Okoro$/, 'Sign out');
    await signInAt(page, 'birchwood', amara);
    await giveAppCode(page, appKey);
    await expect(page.getByText('Your free trial will expire in 30 days.')).toBeVisible();
    await button(page, 'Choose a plan').click();
    await page.getByRole('radio', { name: 'Yearly' }).click();
    await expect(card(page, 'Pro')).toContainText('$2.75');
    await checkScreen(page, 'billing-plans');
    await button(page, 'Choose Pro').click();
    await fill(page, {
      Address: '200 First St',
      City: 'Rochester',
      'State or province': 'MN',
      Postcode: '55905-0001',
    });
    await checkScreen(page, 'billing-address');
    await button(page, 'Continue').click();
    await expect(row(/^Total/)).toContainText('$33.00');
    await button(page, 'Continue to payment').click();

    const payment = card(page, 'Payment details');
    await expect(payment).toContainText('Test mode.');
    await typeCard(page, payment, cards.declined, '737');
    await button(page, 'Pay $33.00').click();
    await expect(payment.getByRole('alert')).toContainText('Payment denied: Insufficient funds.');
    await checkScreen(page, 'billing-declined');
    await button(page, 'Add card').click();
    await typeCard(page, dialog(page), cards.amex, '7391');
    await button(page, 'Save card').click();
    await expect(payment.getByRole('radio', { name: /American Express •••• 0005/ })).toBeChecked();
    await button(page, 'Pay $33.00').dblclick();
    await expect(card(page, 'Pro plan')).toContainText('Subscribed');
    expect(gateway.chargesOf('birchwood')).toEqual(['33.00']);

    await goTo(page, 'Desktop access');
    await expect(page.getByText('Desktop access is not included in the Pro plan.')).toBeVisible();
    await button(page, 'Manage subscription').click();
    await button(page, 'Buy add-ons').click();
    await expect(button(page, 'Continue')).toBeDisabled();
    await choose(page, 'More users', '50');
    await row('Desktop access').locator('label').click();
    await checkScreen(page, 'billing-add-ons');
    await button(page, 'Continue').click();
    await expect(button(page, 'Pay $480.00')).toBeVisible();
    await checkScreen(page, 'billing-add-on-order');
    await button(page, 'Pay $480.00').click();
    await expect(page.getByRole('meter', { name: 'Users' })).toContainText('0 of 550');
    await checkScreen(page, 'billing-subscription');

    await row('000001').click();
    await expect(dialog(page)).toContainText('AMEX •••• 0005');
    await checkScreen(page, 'billing-invoice');
    const file = await desk.saveNextFileAs('SubscriptionInvoice.pdf');
    await button(page, 'Download PDF').click();
    await expect(notice(page)).toContainText(file);
    cpSync(file, path.join(root, 'test-results/screens/SubscriptionInvoice.pdf'));
    const text = execFileSync('pdftotext', ['-layout', file, '-'], { encoding: 'utf8' });
    for (const words of ['Invoice 000001', '200 First St', '1 Quay Road', 'Test mode', '$33.00'])
      expect(text).toContain(words);
    expect(text).not.toContain('Saved cards');
    // A test cannot press the system's print dialog.
    await page.evaluate(() => {
      window.print = () => {
        window.printed = document.querySelector('body > article').textContent;
        dispatchEvent(new Event('afterprint'));
      };
    });
    await button(page, 'Print').click();
    await expect.poll(() => page.evaluate(() => window.printed)).toContain('Invoice 000001');
    await button(page, 'Close').click();

    await open(page, '/dashboard/upgradesubscription/True');
    await fill(page, { City: 'Duluth' });
    await button(page, 'Save').click();
    await expect(card(page, 'Billing details')).toContainText('Duluth');
    await asAmara(billing.orderAddOns, { addOns: { admins: 5 } });
    await expect(row('000003')).toContainText('Unpaid');
    await open(page, '/invoice/reqconfirmidentity');
    await button(page, 'Pay $120.00').click();

    await expect(button(page, 'Sign in')).toBeVisible();
    await asAmara(billing.orderAddOns, { addOns: { epcs: 1 } });
    await signInAt(page, 'harbour', owner);
    await goTo(page, 'Accounts');
    await useMenu(page, 'Actions for Birchwood Clinic', 'Manage subscription');
    await expect(heading(page)).toHaveText('Birchwood Clinic');
    await row('000004').click();
    await expect(dialog(page)).toContainText('Send a check');
    await button(page, 'Record payment').click();
    await fill(page, { 'Amount received': '1,080', Reference: '1042' });
    await button(dialog(page), 'Record payment').click();
    await expect(dialog(page)).toContainText('Check · 1042');
    await button(page, 'Close').click();
    await checkScreen(page, 'billing-customer');
    await button(page, 'Change plan or terms').click();
    await dialog(page).getByRole('button', { name: /Plan$/ }).click();
    await page.getByRole('option', { name: 'Enterprise' }).click();
    await checkScreen(page, 'billing-terms');
    await button(page, 'Save').click();
    await expect(card(page, 'Enterprise plan')).toContainText('0 of unlimited');
  } finally {
    gateway.close();
  }

  // Compiled code holds the test cards and the fields' names as constants.
  const stored = globSync('**', { cwd: desk.home, withFileTypes: true })
    .filter((entry) => entry.isFile() && !/code.?cache/i.test(entry.parentPath))
    .map((entry) => path.join(entry.parentPath, entry.name));
  expect(stored.map((file) => path.basename(file))).toEqual(
    expect.arrayContaining(['lanyard.db', 'service.log']),
  );
  const secrets = new RegExp(`${cards.amex}|${cards.declined}|"7391"|"cvv"`);
  const holding = stored.filter((file) =>
    secrets.test(readFileSync(file, 'latin1').replaceAll('\0', '')),
  );
  expect(holding).toEqual([]);
});
