import { identityProviders } from '#contract/access/identity-providers';
import { roleIds } from '#contract/people/roles';
import { asSystemBrowser, test as withBrowser } from '#tests/rigs/browser.ts';
import {
  button,
  card,
  checkCaller,
  checkScreen,
  choose,
  chooseFile,
  dialog,
  enrolApp,
  expect,
  giveAppCode,
  goTo,
  heading,
  openPerson,
  skipUnless,
  useMenu,
} from '#tests/rigs/console.ts';
import { startDns } from './dns-server.ts';
import { startOidc } from './oidc-server.ts';
import { noOpenssl, startSaml } from './saml-server.ts';

const test = withBrowser.extend({
  peers: async ({ playwright: _ }, use) => {
    skipUnless(noOpenssl);
    const peers = { dns: await startDns(), oidc: await startOidc(), saml: await startSaml() };
    await use(peers);
    for (const peer of Object.values(peers)) peer.close();
  },
});

const valueToCopy = (page, index) => dialog(page).locator('code').nth(index).innerText();

test('an owner proves a domain and connects two providers, and someone with no password signs in and unlocks', async ({
  desk,
  newPage,
  peers: { dns, oidc, saml },
}) => {
  const page = await desk.openSignedIn({ env: { LANYARD_DNS_SERVERS: dns.address } });
  const browser = await newPage();
  const followLink = await asSystemBrowser(desk, browser);
  const email = 'ana.reyes@harbour.example';
  await desk.addPerson('Ana Reyes', { email, roleId: roleIds.helpDesk });
  oidc.person = saml.person = { sub: 'E-1042', email, email_verified: true };

  await goTo(page, 'Identity providers');
  await button(page, 'Add domain').click();
  await dialog(page).getByLabel('Domain').fill('harbour.example');
  await button(dialog(page), 'Continue').click();
  await button(dialog(page), 'Check DNS').click();
  await expect(dialog(page)).toContainText('does not show that TXT record');
  await checkScreen(page, 'idp-domain');
  dns.zone.set(await valueToCopy(page, 0), [await valueToCopy(page, 1)]);
  await button(dialog(page), 'Check DNS').click();
  await expect(card(page, 'Domains')).toContainText('Proven on');

  await useMenu(page, 'Add provider', 'OpenID Connect');
  const client = await oidc.register(await valueToCopy(page, 0));
  await dialog(page).getByLabel('Issuer address').fill(oidc.issuer);
  await dialog(page).getByLabel('Client ID').fill(client.clientId);
  await dialog(page).getByLabel('Client secret').fill(client.clientSecret);
  await dialog(page).getByLabel('Name', { exact: true }).fill('Harbour ID');
  await button(dialog(page), 'Save').click();
  await button(page, 'Test').click();
  await button(dialog(page), 'Open the browser').click();
  await followLink();
  await expect(dialog(page)).toContainText('This is the account of Ana Reyes');
  await checkScreen(page, 'idp-test');
  await button(dialog(page), 'Close').click();
  await button(page, 'Turn on').click();
  await choose(page, /Use$/, 'Must sign in through the provider');
  await button(dialog(page), 'Save').click();
  await expect(card(page, 'Providers')).toContainText('Required');

  await useMenu(page, 'Add provider', 'SAML 2.0');
  await chooseFile(page, 'Or choose a metadata file', 'campus.xml', saml.metadata);
  await dialog(page).getByLabel('Name', { exact: true }).fill('Campus');
  await checkScreen(page, 'idp-saml');
  await button(dialog(page), 'Save').click();
  await expect(card(page, 'Providers')).toContainText('Certificate ends');
  await checkScreen(page, 'idp-page');
  const [campus] = (await desk.api(identityProviders.list, {})).rows;
  await desk.api(identityProviders.setUse, { providerId: campus.providerId, use: 'required' });

  await browser.goto(`http://localhost:${desk.port}/login`);
  const opening = browser.waitForEvent('popup');
  await button(browser, 'Sign in with Campus').click();
  const popup = await opening;
  await button(popup, 'Continue').click({ noWaitAfter: true });
  // She works at the help desk, so the provider alone is not enough.
  const appKey = await enrolApp(browser);
  await expect(heading(browser)).toHaveText('My applications');
  await expect.poll(() => popup.isClosed()).toBe(true);

  await openPerson(page, 'Ana Reyes');
  await button(card(page, 'Identity providers'), 'Remove link').click();
  await checkCaller(page);
  await button(dialog(page), 'Remove link').click();
  await expect(card(page, 'Identity providers')).toHaveCount(0);

  await useMenu(page, /^Grace Okoro$/, 'Sign out');
  await expect(button(page, 'Sign in with Harbour ID')).toBeVisible();
  await checkScreen(page, 'idp-sign-in');
  await button(page, 'Sign in with Harbour ID').click();
  await followLink();
  await giveAppCode(page, appKey);
  await useMenu(page, /^Ana Reyes$/, /^Lock/);
  await expect(button(page, 'Confirm with Harbour ID')).toBeVisible();
  await checkScreen(page, 'idp-lock');
  await button(page, 'Confirm with Harbour ID').click();
  await followLink();
  await expect(page.getByRole('banner')).toContainText('Ana Reyes');
  expect(oidc.logins).toBe(3);
});
