import { applications } from '#contract/access/applications';
import { groups } from '#contract/people/groups';
import {
  button,
  card,
  checkScreen,
  choose,
  dialog,
  expect,
  goTo,
  notice,
  test,
} from '#tests/rigs/console.ts';
import { startApplication } from './application.ts';
import { person, scimClient } from './rig.ts';

test('a SCIM client is connected and adds a person, who is then provisioned to an application', async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  await goTo(page, 'SCIM 2.0');
  await button(page, 'Make a token').click();
  await page.getByLabel('Name', { exact: true }).fill('Entra ID');
  await page.keyboard.press('Enter');
  const token = await dialog(page).getByRole('code').textContent();
  await button(page, 'Done').click();
  await button(page, 'Copy address').click();
  await expect(notice(page)).toContainText('Copied');
  const address = await desk.app.evaluate(({ clipboard }) => clipboard.readText());

  const client = scimClient(new URL(address).origin, token);
  await client.addGroup('Ward 4', [await client.addUser('zokafor')]);
  await client.send('POST', 'Users', person('zokafor'));
  const leaver = await client.addUser('rpatel');
  await client.send('PUT', leaver.path, person('zokafor', { active: false }));
  await button(page, 'Refresh').click();
  await expect(card(page, 'Requests')).toContainText('Partly done');
  await expect(card(page, 'Requests')).toContainText('Someone already has the user name zokafor');
  await checkScreen(page, 'scim-in');
  await button(page, 'Revoke').click();
  await button(dialog(page), 'Revoke').click();
  await expect(card(page, 'Tokens')).toContainText('Revoked');
  expect((await client.send('GET', 'Users')).status).toBe(401);

  await goTo(page, 'Applications');
  await button(page, 'Add application').click();
  await page.getByRole('link', { name: /^API Your/ }).click();
  await page.getByLabel('Name', { exact: true }).fill('Rota');
  await page.keyboard.press('Enter');
  await button(page, 'Done').click();
  const [{ applicationId }] = (await desk.api(applications.list)).rows;
  const [{ groupId }] = (await desk.api(groups.list)).rows;
  await desk.api(applications.assign, { applicationId, groupIds: [groupId] });

  const remote = await startApplication();
  try {
    await goTo(page, 'SCIM 2.0');
    await page.getByRole('link', { name: 'Out to applications' }).click();
    await expect(page.getByRole('row', { name: 'Rota' })).toContainText('Not set up');
    await checkScreen(page, 'scim-out');
    await page.getByRole('row', { name: 'Rota' }).click();
    await button(page, 'Set up provisioning').click();
    await page.getByLabel('SCIM address').fill(remote.url);
    await page.getByLabel('Token').fill('mistyped');
    await button(page, 'Test connection').click();
    await expect(dialog(page)).toContainText('answered 401');
    await page.getByLabel('Token').fill(remote.token);
    await button(page, 'Test connection').click();
    await expect(dialog(page)).toContainText('accepts the token');
    await checkScreen(page, 'scim-connection');
    await button(page, 'Save').click();

    await button(page, 'Change mapping').click();
    await choose(page, 'userName', 'Email');
    await checkScreen(page, 'scim-mapping');
    await button(page, 'Save').click();
    await button(page, 'Start now').click();
    await expect.poll(remote.groups).toEqual({ 'Ward 4': ['zokafor@harbour.example'] });
    await expect(card(page, 'Connection')).toContainText('Up to date');
    await expect(card(page, 'What was sent')).toContainText('Add group');
    await checkScreen(page, 'scim-provisioning');

    await button(page, 'Disconnect').click();
    await button(dialog(page), 'Disconnect').click();
    await expect(button(page, 'Set up provisioning')).toBeVisible();
  } finally {
    remote.close();
  }
});
