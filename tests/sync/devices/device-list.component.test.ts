import { DemoInbox } from '#main/demo/inbox.ts';
import { simulatedTenant } from '#main/demo/simulated-entra.ts';
import {
  button,
  card,
  checkScreen,
  choose,
  chooseFile,
  dialog,
  expect,
  goTo,
  pick,
  useMenu,
  test,
} from '#tests/rigs/component.ts';

const tab = (page, name) => page.getByRole('main').getByRole('link', { name, exact: true }).click();
const row = (page, name) => page.getByRole('row').filter({ hasText: name });

test('devices come from a file and from Intune, and one is deactivated and deleted', async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  await goTo(page, 'Devices');
  await button(page, 'Import').click();
  const file =
    'Name,OS,Location,Group\nICU-01,Windows 11,Bed 1,ICU\nLAB-07,Ubuntu,Bench 2,\n,,Lost,';
  await chooseFile(page, 'Choose a file', 'devices.csv', file);
  await button(page, 'Import 2 devices').click();
  await button(page, 'Go to Devices').click();

  const graph = new DemoInbox();
  try {
    const { tenantId, clientId, apiUrl } = simulatedTenant(await graph.listen(0));
    await tab(page, 'Intune');
    await button(page, 'Connect Intune').click();
    const typed = { 'Tenant id': tenantId, 'Client id': clientId, 'Client secret': 'secret' };
    for (const [label, value] of Object.entries({
      ...typed,
      'Sign-in address': apiUrl,
      'API address': apiUrl,
    }))
      await dialog(page).getByLabel(label).fill(value);
    await checkScreen(page, 'intune-connect');
    await button(page, 'Test and save').click();
    await button(page, 'Sync now').click();
    await expect(card(page, 'Microsoft Intune')).toContainText('3 added, 1 updated');
    await checkScreen(page, 'intune');
  } finally {
    graph.close();
  }

  await tab(page, 'All devices');
  await expect(row(page, 'ICU-01')).toContainText('Intune, Your list');
  await checkScreen(page, 'devices');
  await row(page, 'ICU-02').locator('label').click();
  await useMenu(page, 'Actions', 'Move to a workstation group');
  await choose(page, 'Workstation group', 'ICU');
  await button(page, 'Move').click();
  await expect(row(page, 'ICU-02').getByText('ICU', { exact: true })).toBeVisible();

  await button(page, 'Add device').click();
  await dialog(page).getByLabel('Name').fill('lab-07.harbour.example');
  await button(page, 'Save').click();
  await expect(dialog(page)).toContainText('in the list already, as LAB-07');
  await checkScreen(page, 'add-device');
  await dialog(page).getByLabel('Name').fill('LAB-08');
  await button(page, 'Save').click();
  await button(page, 'Add a user').click();
  await pick(page, 'Person', 'Grace Okoro');
  await expect(card(page, 'Users')).toContainText('Grace Okoro');
  for (const action of ['Deactivate', 'Delete']) {
    await useMenu(page, 'Manage', action);
    await button(dialog(page), action).click();
    await expect(page.getByRole('alertdialog')).toBeHidden();
  }
  await tab(page, 'Provisioning log');
  await expect(row(page, 'Device deactivated')).toContainText('LAB-08');
  await expect(row(page, 'Device deleted')).toContainText('LAB-08');
  await checkScreen(page, 'provisioning-log');
});
