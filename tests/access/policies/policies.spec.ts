import { policies } from '#contract/access/policies';
import { groups } from '#contract/people/groups';
import {
  button,
  card,
  checkScreen,
  choose,
  chooseFile,
  dialog,
  expect,
  goTo,
  owner,
  pick,
  test,
} from '#tests/rigs/console.ts';
import { countryDatabase } from './country-database.ts';

test('an owner writes a policy, is kept from locking themselves out, and tries it', async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  const nurse = await desk.addPerson('Zoë Okafor', { secrets: { password: owner.password } });
  await desk.api(groups.add, { groupName: 'Nurses', uniqueUserIdList: [nurse.uniqueUserId] });
  const openTab = (name) =>
    page.getByRole('navigation', { name: 'Policies' }).getByRole('link', { name }).click();
  const begin = async (action, name) => {
    await button(page, action).click();
    await page.getByLabel('Name', { exact: true }).fill(name);
  };
  const save = () => button(dialog(page), 'Save').click();

  await goTo(page, 'Dashboard');
  await page.getByRole('link', { name: '1 administrator has no second factor' }).click();
  await expect(card(page, 'Administrators with no second factor')).toContainText('Grace Okoro');
  await checkScreen(page, 'policy-administrators');
  await page.getByText('Demand a second factor at the embedded console too').click();
  await expect(dialog(page)).toContainText('1 administrator has none');
  await button(page, 'Cancel').click();

  await openTab('Networks');
  await chooseFile(
    page,
    'Upload a file',
    'countries.mmdb',
    countryDatabase({ '203.0.113.0/24': 'FR' }),
  );
  await expect(card(page, 'Country file')).toContainText('Test-Country');
  await begin('Add network', 'Hospital');
  await page.getByLabel('Address ranges').fill('10.20.4.17/16');
  await pick(page, 'Countries', 'Canada');
  await save();
  await expect(dialog(page)).toContainText('Did you mean 10.20.0.0/16?');
  await checkScreen(page, 'policy-network');
  await page.getByLabel('Address ranges').fill('10.20.0.0/16\n2001:db8::/32');
  await save();
  await expect(page.getByText('Canada · 10.20.0.0/16 · 2001:db8::/32')).toBeVisible();
  await checkScreen(page, 'policy-networks');

  await openTab('Workflows');
  await begin('Add workflow', 'Password and phone');
  await choose(page, 'Then, one of', 'Authenticator app');
  await choose(page, 'Then, one of', 'Push');
  await button(page, 'Move Push up').click();
  await checkScreen(page, 'policy-workflow');
  await save();
  await expect(page.getByText('First Password, then Push or Authenticator app')).toBeVisible();
  await checkScreen(page, 'policy-workflows');

  await openTab('Rules');
  await begin('Add rule', 'Off site');
  await choose(page, 'Place', 'Outside networks');
  await choose(page, 'Choose networks', 'Hospital');
  await page.keyboard.press('Escape');
  await choose(page, 'Workflow', 'Password and phone');
  await save();
  await expect(dialog(page)).toContainText('no owner could then sign in');
  await pick(page, 'People in these groups', 'Nurses');
  await checkScreen(page, 'policy-rule');
  await save();
  await desk.api(policies.saveRule, {
    name: 'No phones',
    systems: ['ios', 'android'],
    action: 'deny',
  });
  await button(page, 'Move No phones up').click();
  await expect(card(page, 'Global policy').getByRole('listitem')).toContainText([
    'When anyone signs in on iOS or Android, deny it.',
    'When anyone in Nurses signs in from outside Hospital, demand Password and phone.',
  ]);
  await begin('Add a policy for applications', 'Pharmacy');
  await save();
  await expect(card(page, 'Pharmacy')).toContainText('Otherwise, the global policy decides.');
  await desk.api(policies.saveRule, { name: 'No iPhones', systems: ['ios'], action: 'deny' });
  await expect(page.getByRole('listitem').filter({ hasText: 'No iPhones' })).toContainText(
    /Never applies.*No phones/,
  );
  await checkScreen(page, 'policy-rules');

  await openTab('Try it');
  await pick(page, 'Person', 'Okafor');
  await page.getByLabel('Address').fill('203.0.113.9');
  const result = card(page, 'What would happen');
  await expect(result).toContainText('France');
  await expect(result).toContainText('Zoë Okafor would be asked to set up a second factor');
  await expect(result).toContainText('Global policy: Off site');
  await checkScreen(page, 'policy-try');
  await page.getByLabel('Address').fill('10.20.4.17');
  await expect(result).toContainText('Zoë Okafor could sign in.');
});
