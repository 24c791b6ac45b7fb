import { launcher } from '#contract/access/launcher';
import { applicationAdder, changeTo, nurse, test, tile } from '#tests/access/launcher/rig.ts';
import { asSystemBrowser } from '#tests/rigs/browser.ts';
import {
  button,
  card,
  checkScreen,
  dialog,
  expect,
  goTo,
  heading,
  pick,
  signIn,
  useMenu,
} from '#tests/rigs/console.ts';

async function chooseAndSave(page, application) {
  await dialog(page).getByRole('button', { name: 'Applications' }).click();
  await page.getByRole('option', { name: application }).click();
  await page.keyboard.press('Escape');
  await button(page, 'Save').click();
}

test('a nurse delegates from a browser, an administrator manages it, and her colleague opens it as her', async ({
  desk,
  newPage,
  sites: { site },
}) => {
  const page = await desk.openSignedIn();
  const { password } = nurse;
  await desk.addPerson('Zoë Okafor', { secrets: { password } });
  await desk.addPerson('Jun Takeda', { secrets: { password }, department: 'Emergency' });
  const add = applicationAdder(page);
  const { applicationId } = await add('Rota', { kind: 'web', url: `${site.origin}/login` });
  const homeUrl = `${site.origin}/home`;
  await add('Mail', { kind: 'oidc', redirectUris: [homeUrl], homeUrl });
  await add('Viewer', { kind: 'thickClient', program: '/opt/viewer' });
  const stored = { applicationId, origin: site.origin, userName: 'zoe', password: 'Hers' };
  await (
    await desk.sessionOf(nurse)
  )(launcher.saveCredential, stored);

  const browser = await newPage();
  const hosted = `http://localhost:${desk.port}`;
  await browser.goto(`${hosted}/pluginlogin`);
  await signIn(browser, nurse);
  await expect(tile(browser, 'Rota')).toHaveAttribute('href', `${site.origin}/login`);
  await checkScreen(browser, 'launcher-compact');
  await browser.goto(`${hosted}/error/${btoa('type=launch&ErrorCode=663')}`);
  await expect(browser.getByRole('definition')).toHaveText(['663', 'launch']);
  await browser.goto(`${hosted}/landing`);
  await browser.waitForURL(`${hosted}/dashboard/userapplications`);
  await browser.reload();
  await expect(browser.getByText('Opens only from Lanyard on a workstation')).toBeVisible();
  await checkScreen(browser, 'launcher-hosted');
  const opening = browser.context().waitForEvent('page');
  await tile(browser, 'Mail').click();
  await (await opening).waitForURL(homeUrl);

  await browser.bringToFront();
  await tile(browser, 'My delegations').click();
  await button(browser, 'Add delegation').click();
  await pick(browser, 'Delegate to', 'Takeda');
  await browser.getByLabel('Last day').fill('2020-01-01');
  await chooseAndSave(browser, 'Rota');
  await expect(dialog(browser)).toContainText('The last day cannot come before the first');
  await checkScreen(browser, 'delegation-form');
  await browser.getByLabel('Last day').fill(new Date(Date.now() + 3e8).toISOString().slice(0, 10));
  await button(browser, 'Save').click();
  await expect(card(browser, 'Given by you')).toContainText('In force');
  await checkScreen(browser, 'delegations-own');

  await goTo(page, 'Delegations');
  await button(page, 'Add delegation').click();
  await pick(page, 'Whose applications', 'Takeda');
  await pick(page, 'Delegate to', 'Okafor');
  await chooseAndSave(page, 'Mail');
  await expect(page.getByRole('row', { name: 'Jun Takeda Arranged by' })).toContainText('Mail');
  await useMenu(page, 'delegation to Jun Takeda', 'Edit delegation');
  await page.getByLabel('Reason').fill('Annual leave');
  await button(page, 'Save').click();
  await expect(page.getByRole('row', { name: /^Zoë Okafor/ })).toContainText('Annual leave');
  await checkScreen(page, 'delegations');
  await useMenu(page, 'delegation to Zoë Okafor', 'End delegation');
  await button(page, 'End delegation').click();
  await expect(page.getByRole('row', { name: 'Jun Takeda Arranged by' })).toContainText('Ended');

  await changeTo(page, { userName: 'takeda', password });
  await tile(card(page, 'Delegated to you'), 'Rota For Zoë Okafor').click();
  await expect.poll(() => site.posted).toEqual([{ username: 'zoe', password: 'Hers' }]);
  const followLink = await asSystemBrowser(desk, browser);
  await tile(page, 'Mail').click();
  await followLink();
  await expect(heading(browser)).toHaveText('Welcome');
});
