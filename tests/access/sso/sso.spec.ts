import { Client } from 'ldapts';
import { readFileSync } from 'node:fs';
import { applications } from '#contract/access/applications';
import { policies } from '#contract/access/policies';
import { sso } from '#contract/access/sso';
import { groups } from '#contract/people/groups';
import { branding } from '#contract/platform/branding';
import { sessions } from '#contract/sign-in/sessions';
import { asSystemBrowser, test as withBrowser } from '#tests/rigs/browser.ts';
import {
  bothThemes,
  button,
  card,
  checkScreen,
  choose,
  chooseFile,
  dialog,
  expect,
  giveAppCode,
  goTo,
  heading,
  notice,
  operatorOf,
  owner,
  pick,
  signIn,
  skipUnless,
  useMenu,
} from '#tests/rigs/console.ts';
import { appCode } from '#tests/rigs/phone.ts';
import { freePort } from '#tests/rigs/programs.ts';
import { oauthError, relyingParty } from './relying-party.ts';
import { noXmlsec, serviceProvider, xmlsecVerifies } from './saml-party.ts';
import { startSite } from './site.ts';

const test = withBrowser.extend({
  site: async ({ playwright: _ }, use) => {
    skipUnless(noXmlsec);
    const site = await startSite();
    await use(site);
    site.close();
  },
});

async function startAdding(page, tile) {
  await goTo(page, 'Applications');
  await button(page, 'Add application').click();
  await page.getByRole('main').getByRole('link', { name: tile }).click();
}

const valueOf = (page, label) =>
  page.locator('dt', { hasText: label }).locator('+ dd code').first().innerText();
const idOnScreen = (page) => page.url().split('/').at(-1);

test('applications are connected by OpenID Connect and SAML, a nurse signs in once with two factors, and her session is ended', async ({
  desk,
  newPage,
  site,
}) => {
  const page = await desk.openSignedIn();
  const { password } = owner;
  const { uniqueUserId } = await desk.addPerson('Zoë Okafor', {
    email: 'zoe@harbour.example',
    secrets: { password },
  });
  const { groupId } = await desk.api(groups.add, {
    groupName: 'Ward 4',
    uniqueUserIdList: [uniqueUserId],
  });
  const appKey = await desk.giveApp({ uniqueUserId });
  await desk.api(branding.save, { primaryColor: '#0b6b5d', displayMessage: 'Help desk: 4357' });

  await goTo(page, 'Applications');
  await button(page, 'Categories').click();
  await button(page, 'Add category').click();
  await dialog(page).getByLabel('Name').fill('Clinical');
  await page.keyboard.press('Enter');
  await expect(dialog(page)).toContainText('0 applications');
  await checkScreen(page, 'application-categories');
  await button(dialog(page), 'Close').click();

  await startAdding(page, 'Grafana');
  await choose(page, 'Category', 'Clinical');
  await page.getByLabel('Addresses after sign-out').fill('grafana/bye');
  await page.getByLabel('Address of your Grafana').fill(site.url);
  await button(page, 'Add application').click();
  await expect(page.getByText('grafana/bye is not a whole address')).toBeVisible();
  await checkScreen(page, 'oidc-form');
  await page.getByLabel('Addresses after sign-out').fill(`${site.url}/bye`);
  await button(page, 'Add application').click();
  const applicationSecret = await dialog(page).getByRole('code').textContent();
  await button(page, 'Done').click();
  await pick(page, 'Give it to a group', 'Ward 4');
  const home = `${site.url}/login/generic_oauth`;
  site.party = await relyingParty(await valueOf(page, 'Issuer'), {
    applicationKey: await valueOf(page, 'Client ID'),
    applicationSecret,
    settings: { redirectUris: [home] },
  });
  const { workflowId } = await desk.api(policies.saveWorkflow, {
    name: 'Two',
    first: ['password'],
    second: ['totp'],
  });
  await desk.api(policies.saveRule, {
    name: 'Two',
    groupIds: [groupId],
    action: 'demand',
    workflowId,
  });

  const browser = await newPage();
  await browser.goto(home);
  await expect(browser.getByText('Sign in to continue to Grafana.')).toBeVisible();
  await expect(browser.getByText('Help desk: 4357')).toBeVisible();
  await checkScreen(browser, 'sign-on', bothThemes);
  await browser.getByLabel('User name').fill('okafor');
  await browser.getByLabel('Password').fill(password);
  await browser.keyboard.press('Enter');
  await browser.getByLabel('Authenticator app').fill(appCode(appKey, Date.now() + 30_000));
  await browser.keyboard.press('Enter');
  await expect(heading(browser)).toHaveText('Zoë Okafor of Ward 4 by pwd+otp+mfa');
  await expect(card(page, 'Latest sign-ins')).toContainText('Zoë Okafor');
  await checkScreen(page, 'oidc-application');

  const settings = { entityId: 'urn:harbour:labs', consumerUrls: [`${site.url}/saml/acs`] };
  const metadata = serviceProvider(
    { key: { certificate: 'unknown' } },
    settings,
  ).generateServiceProviderMetadata(null);
  await startAdding(page, /^SAML/);
  await page.getByLabel('Name', { exact: true }).fill('Labs');
  await chooseFile(page, 'Choose a metadata file', 'labs.xml', metadata);
  await expect(page.getByLabel('Entity ID')).toHaveValue(settings.entityId);
  await checkScreen(page, 'saml-form');
  await button(page, 'Add application').click();
  await expect(heading(page)).toHaveText('Labs');
  await checkScreen(page, 'saml-application');
  const applicationId = idOnScreen(page);

  await goTo(page, 'Signing keys');
  await button(card(page, 'SAML certificates'), 'Make the next').click();
  await button(dialog(page), 'Make the next').click();
  await useMenu(page, 'Actions for', 'Put to use');
  await button(dialog(page), 'Put to use').click();
  await expect(card(page, 'SAML certificates')).toContainText('Retired');
  await checkScreen(page, 'signing-keys');

  const values = await desk.api(sso.samlValues, { applicationId });
  site.saml = serviceProvider(values, settings);
  await browser.goto(`${site.url}/saml/login`);
  await expect(browser.getByRole('alert')).toContainText('has not been given Labs');
  await checkScreen(browser, 'sign-on-refused');
  await desk.api(applications.assign, { applicationId, groupIds: [groupId] });
  for (const start of [`${site.url}/saml/login`, values.startUrl]) {
    await browser.goto(start);
    await expect(heading(browser)).toHaveText('zoe@harbour.example of Ward 4');
    expect(xmlsecVerifies(site.response, values.key.certificate)).toBe(true);
  }
  await browser.goto((await site.party.begin({ redirect_uri: `${site.url}/other` })).url);
  await expect(browser.getByRole('alert')).toContainText('not registered');

  await goTo(page, 'Dashboard');
  await expect(card(page, 'Sign-ins by application')).toContainText('Labs 2Grafana 1');
  await card(page, 'Sign-ins by application').scrollIntoViewIfNeeded();
  await checkScreen(page, 'dashboard-applications');
  await goTo(page, 'Sessions');
  await expect(page.getByRole('row')).toHaveCount(4);
  await checkScreen(page, 'sessions');
  await choose(page, 'Signed in to', 'Grafana');
  await expect(page.getByRole('row')).toHaveCount(2);
  await button(page, 'End these sessions').click();
  await button(dialog(page), 'End sessions').click();
  await expect(notice(page)).toContainText('1 session was ended');
  expect(await oauthError(site.party.refresh(site.tokens))).toBe('invalid_grant');

  await browser.goto(site.party.signOutUrl({ post_logout_redirect_uri: `${site.url}/bye` }));
  await button(browser, 'Sign out').click();
  await expect(heading(browser)).toHaveText('Goodbye');
  await browser.goto(home);
  await expect(browser.getByLabel('Password')).toBeVisible();

  await desk.api(applications.edit, { applicationId, isForEveryone: true });
  const followLink = await asSystemBrowser(desk, browser);
  // Only the embedded console spares an administrator a second factor.
  const ownKey = await desk.giveApp((await operatorOf(page)(sessions.operator, {})).user);
  await useMenu(page, 'Grace Okoro', 'Sign out');
  await signIn(page, owner);
  await giveAppCode(page, ownKey);
  await useMenu(page, 'Grace Okoro', 'My applications');
  await page.getByRole('main').getByText('Labs', { exact: true }).click();
  await followLink();
  await expect(heading(browser)).toContainText('owner@harbour.example');
  await browser.goto(new URL('/login', values.signOnUrl).href);
  await expect(browser.getByRole('alert')).toContainText('Grace Okoro is still signed in');
  await checkScreen(browser, 'still-signed-in');
  await browser.getByRole('link', { name: 'Sign out' }).click();
  await expect(heading(browser)).toHaveText('You are signed out');

  await startAdding(page, /^LDAP/);
  await page.getByLabel('Name', { exact: true }).fill('VPN');
  await page.keyboard.press('Enter');
  const secret = await dialog(page).getByRole('code').textContent();
  await button(page, 'Done').click();
  await button(page, 'Set up the endpoint').click();
  await dialog(page)
    .getByLabel('Port')
    .fill(String(await freePort()));
  await page.keyboard.press('Enter');
  const file = await desk.saveNextFileAs('ldap.pem');
  await button(page, 'Save the certificate').click();
  await expect(notice(page)).toContainText('ldap.pem');
  const ca = readFileSync(file);
  const client = new Client({ url: await valueOf(page, 'Server'), tlsOptions: { ca } });
  await client.bind(await valueOf(page, 'Bind DN'), secret);
  await client.unbind();
  await checkScreen(page, 'ldap-application');
});
