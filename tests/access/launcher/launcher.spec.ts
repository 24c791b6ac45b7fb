import { existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { applications, categories } from '#contract/access/applications';
import { launcher } from '#contract/access/launcher';
import { policies } from '#contract/access/policies';
import { devices } from '#contract/sync/devices';
import {
  button,
  card,
  checkScreen,
  choose,
  expect,
  goTo,
  heading,
  notice,
  owner,
  skipUnless,
  useMenu,
  visit,
} from '#tests/rigs/console.ts';
import {
  applicationAdder,
  changeTo,
  giveCredential,
  nurse,
  tapInWindow,
  test,
  tile,
} from './rig.ts';
import { recordingProgram } from './stand-ins.ts';

const typed = { username: 'z.okafor', password: `a "quoted" \\ </script> ñ` };

const isolatedWindows = ({ app }) =>
  app.evaluate(({ BrowserWindow, session }) =>
    BrowserWindow.getAllWindows()
      .filter(({ webContents }) => webContents.session !== session.defaultSession)
      .map((window) => ({ title: window.getTitle(), isVisible: window.isVisible() })),
  );

async function addInCatalogue(page, kind, name, fill) {
  await goTo(page, 'Applications');
  await button(page, 'Add application').click();
  await tile(card(page, 'Choose how it signs people in'), kind).click();
  await page.getByLabel('Name', { exact: true }).fill(name);
  await fill();
  await button(page, 'Add application').click();
  await page.getByText('Everyone who is active may use it').click();
  await expect(page.getByRole('switch')).toBeChecked();
}

test('a web application is filled in, in a window with no bridge; after a redirect to another origin, nothing is', async ({
  desk,
  sites: { site, other },
}) => {
  const page = await desk.openSignedIn();
  await desk.addPerson('Zoë Okafor', { uid: '1EA68671', secrets: { password: nurse.password } });
  await addInCatalogue(page, 'Web', 'Rota', () =>
    page.getByLabel('Sign-in page').fill(`${site.origin}/stalls`),
  );
  await expect(card(page, 'How it opens')).toContainText(`only at ${site.origin}`);
  const [add, asNurse] = [applicationAdder(page), await desk.sessionOf(nurse)];
  const { categoryId } = await desk.api(categories.save, { categoryName: 'Clinical' });
  for (const name of ['Moved', 'Leaves']) {
    const url = `${site.origin}/${name.toLowerCase()}`;
    const { applicationId } = await add(name, { kind: 'web', url }, { categoryId });
    const stored = { userName: typed.username, password: typed.password };
    await asNurse(launcher.saveCredential, { applicationId, origin: site.origin, ...stored });
  }
  await changeTo(page, nurse);
  await expect(card(page, 'Clinical').getByRole('link')).toHaveCount(2);
  await checkScreen(page, 'launcher');

  const opening = desk.app.waitForEvent('window');
  await tile(page, 'Rota').click();
  await expect(heading(page)).toHaveText('Rota');
  await checkScreen(page, 'launcher-credential');
  await giveCredential(page, typed);
  const window = await opening;
  await expect(heading(window)).toHaveText('Welcome');
  expect(site.posted).toEqual([typed]);
  expect(site.typed).not.toContain('search');
  const reach = () => [typeof lanyard, typeof require, typeof process, Notification.permission];
  const nothing = ['undefined', 'undefined', 'undefined', 'denied'];
  expect(await window.evaluate(reach)).toEqual(nothing);
  const popping = desk.app.waitForEvent('window');
  await window.getByRole('link', { name: 'Orders' }).click();
  const orders = await popping;
  expect(await orders.evaluate(reach)).toEqual(nothing);

  for (const name of ['Moved', 'Leaves']) {
    const redirecting = desk.app.waitForEvent('window');
    await tile(page, name).click();
    await expect(notice(page)).toContainText(`${name} went on to ${other.origin}`);
    const redirected = await redirecting;
    await expect(redirected.locator('[name=password]')).toHaveValue('');
    expect(await redirected.evaluate(() => document.cookie)).toBe('');
  }
  expect([other.typed, other.posted]).toEqual([[], []]);
  const titles = (await isolatedWindows(desk)).map(({ title }) => title);
  expect(titles).toContain(`Moved – ${other.origin}`);

  const shown = async () => (await isolatedWindows(desk)).filter((one) => one.isVisible).length;
  const cookies = () => desk.app.evaluate(() => globalThis.storage.cookies.get({}));
  await desk.app.evaluate(({ BrowserWindow }) => {
    const rota = BrowserWindow.getAllWindows().find((one) => one.getTitle().startsWith('Rota'));
    globalThis.storage = rota.webContents.session;
  });
  await useMenu(page, 'Zoë', 'Lock');
  await expect.poll(shown).toBe(0);
  await page.getByLabel('Password').fill(nurse.password);
  await button(page, 'Unlock').click();
  await expect.poll(shown).toBe(4);
  expect(await cookies()).toHaveLength(1);

  const [{ deviceId }] = (await desk.api(devices.list, {})).rows;
  await desk.api(devices.edit, { deviceId, isAutoLogin: true });
  await expect(page.getByText('Tap your badge to sign out')).toBeVisible();
  await orders.getByRole('textbox').fill('Bed 4');
  await tapInWindow(desk, orders.url(), '04AABBCCDDEE80');
  await expect(page.getByText('That badge is not known here')).toBeVisible();
  await expect(orders.getByRole('textbox')).toHaveValue('Bed 4');
  await desk.app.evaluate(({ clipboard }) => clipboard.writeText('From a chart'));
  await tapInWindow(desk, orders.url(), '1EA68671');
  await expect(button(page, 'Sign in')).toBeVisible();
  expect(site.posted).toEqual([typed]);
  expect(await desk.app.evaluate(({ clipboard }) => clipboard.readText())).not.toBe('From a chart');
  await expect.poll(() => isolatedWindows(desk)).toEqual([]);
  await expect.poll(cookies).toEqual([]);
});

test('an RPA application follows its steps once its policy is met, and a person adds a site of their own', async ({
  desk,
  sites: { site },
}) => {
  const page = await desk.openSignedIn();
  await desk.addPerson('Zoë Okafor', { secrets: { password: nurse.password, pin: '482913' } });
  await visit(page, '/addrpaapplication');
  await page.getByLabel('Name', { exact: true }).fill('Lab');
  await page.getByLabel('First page').fill(`${site.origin}/login`);
  const step = (number) => page.getByRole('group', { name: `Step ${number}` });
  await step(3).getByLabel('CSS selector').fill('button');
  const steps = [
    ['Wait for', 'h1'],
    ['Open', 'https://x.example'],
    ['Fill', '[name=ward]'],
    ['Click', 'button'],
  ];
  for (const [index, [action, target]] of steps.entries()) {
    await button(page, 'Add step').click();
    await step(index + 4)
      .getByRole('button')
      .first()
      .click();
    await page.getByRole('option', { name: action }).click();
    await step(index + 4)
      .getByRole('textbox')
      .first()
      .fill(target);
  }
  await step(6).getByLabel('Text', { exact: true }).fill('4 West');
  await button(page, 'Add application').click();
  await expect(page.getByRole('alert')).toContainText('Step 5 must open a path on the same site');
  await checkScreen(page, 'launcher-rpa');
  await step(5).getByLabel('Path').fill('/orders');
  await button(page, 'Add application').click();
  await expect(card(page, 'How it opens')).toContainText('Fill [name=ward]: 4 West');
  await checkScreen(page, 'launcher-rpa-guide');
  await visit(page, '/dashboard/rpaapplication');
  await expect(page.getByRole('row', { name: 'Lab' })).toBeVisible();
  const [{ applicationId }] = (await desk.api(applications.list, {})).rows;
  await visit(page, `/editrpaapplication/${applicationId}`);
  await expect(heading(page)).toHaveText('Edit Lab');

  await desk.api(applications.edit, { applicationId, isForEveryone: true });
  const workflow = { name: 'With a PIN', first: ['password'], second: ['pin'] };
  const { workflowId } = await desk.api(policies.saveWorkflow, workflow);
  const demand = { action: 'demand', workflowId, applicationIds: [applicationId] };
  await desk.api(policies.saveRule, { name: 'Lab', ...demand });
  await changeTo(page, nurse);
  await tile(page, 'Lab').click();
  await giveCredential(page, typed);
  await page.getByLabel('PIN').fill('482913');
  await checkScreen(page, 'launcher-proof');
  await button(page, 'Continue').click();
  await expect(notice(page)).toContainText('Lab was opened');
  await expect.poll(() => site.posted).toEqual([typed, { ward: '4 West' }]);

  await button(page, 'Add a web application').click();
  await checkScreen(page, 'launcher-types');
  await tile(page, 'WordPress').click();
  await page.getByLabel('Address of your WordPress').fill(site.origin);
  await expect(page.getByLabel('Sign-in page')).toHaveValue(`${site.origin}/wp-login.php`);
  await page.getByLabel('User name', { exact: true }).fill('zoe');
  await page.getByLabel('Password', { exact: true }).fill('Her own');
  await checkScreen(page, 'launcher-own');
  await button(page, 'Save').click();
  await useMenu(page, 'Actions for WordPress', 'Edit application');
  await page.getByLabel('Sign-in page').fill(`${site.origin}/name`);
  await button(page, 'Save').click();
  await tile(card(page, 'Added by you'), 'WordPress').click();
  await expect
    .poll(() => site.posted.slice(2))
    .toEqual([{ username: 'zoe' }, { password: 'Her own' }]);
  await useMenu(page, 'Actions for WordPress', 'Delete');
  await button(page, 'Delete').click();
  await expect(tile(page, 'WordPress')).toHaveCount(0);
});

test('an argument that holds "; rm" reaches an allowed thick client as text, and no other program starts', async ({
  desk,
}) => {
  skipUnless(process.getuid?.() === 0 ? undefined : 'A machine policy counts only if root owns it');
  const [viewer, putty, unlisted] = ['viewer', 'putty', 'unlisted'].map((name) =>
    recordingProgram(desk.home, name),
  );
  const [policy, canary] = ['policy.json', 'canary'].map((name) => path.join(desk.home, name));
  const allowedPrograms = [viewer.program, putty.program];
  writeFileSync(policy, JSON.stringify({ allowedPrograms }), { mode: 0o644 });
  writeFileSync(canary, '');
  const page = await desk.openSignedIn({ env: { LANYARD_POLICY_FILE: policy } });

  const given = [`--ward=4; rm ${canary}`, `$(rm ${canary})`];
  await addInCatalogue(page, 'Thick client', 'Viewer', async () => {
    await page.getByLabel('Program').fill(viewer.program);
    await page.getByLabel('Arguments').fill([...given, '--user={userName}'].join('\n'));
  });
  await checkScreen(page, 'launcher-thick-client');
  await addInCatalogue(page, 'Bridge', 'Terminal', async () => {
    await choose(page, 'Protocol', 'SSH');
    await page.getByLabel('Host').fill('ward.invalid');
    await page.getByLabel('Port').fill('2222');
    await checkScreen(page, 'launcher-bridge');
  });
  await applicationAdder(page)('Unlisted', { kind: 'thickClient', program: unlisted.program });

  await useMenu(page, owner.fullName, 'My applications');
  await tile(page, 'Viewer').click();
  await expect
    .poll(viewer.ran)
    .toEqual({ given: [...given, `--user=${owner.userName}`], settings: [] });
  expect(existsSync(canary)).toBe(true);

  await visit(page, '/managebridgeapplication');
  await expect(tile(page, 'Viewer')).toHaveCount(0);
  await tile(page, 'Terminal').click();
  await expect.poll(() => putty.ran()?.given).toEqual(['-ssh', '-P', '2222', 'ward.invalid']);
  await expect(heading(page)).toHaveText('Remote connections');

  await visit(page, '/userthickclientapplications');
  await tile(page, 'Unlisted').click();
  await expect(page.getByRole('alert')).toContainText('is not on its list of allowed programs');
  await checkScreen(page, 'launcher-error');
  expect(unlisted.ran()).toBe(null);
});
