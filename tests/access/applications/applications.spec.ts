import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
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
  heading,
  notice,
  owner,
  pick,
  test,
  useMenu,
} from '#tests/rigs/console.ts';
import { root } from '#tests/rigs/programs.ts';

test('an application is added, assigned and called as its page says, and the authentication log shows it', async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  const { password } = owner;
  await desk.addPerson('Zoë Okafor', { secrets: { password } });
  await desk.api(groups.add, { groupName: 'Ward 4' });

  await goTo(page, 'Applications');
  await button(page, 'Add application').click();
  await checkScreen(page, 'application-kinds');
  await page.getByRole('link', { name: /^API Your/ }).click();
  await page.getByLabel('Name', { exact: true }).fill('Patient charts');
  await page.getByLabel('Description').fill('The EMR on the wards');
  await page.keyboard.press('Enter');
  const secret = await dialog(page).getByRole('code').textContent();
  await button(page, 'Done').click();
  await expect(heading(page)).toHaveText('Patient charts');

  await button(page, 'Copy the command').click();
  await expect(notice(page)).toContainText('Copied');
  const command = (await desk.app.evaluate(({ clipboard }) => clipboard.readText()))
    .replace('SECRET', secret)
    .replace('USER_AGENT', 'Mozilla/5.0 (Windows NT 10.0; rv:140.0) Gecko/20100101 Firefox/140.0')
    .replace('USER_NAME', 'okafor')
    .replace('PASSWORD', password);
  const verify = () => JSON.parse(execSync(`${command} --silent --noproxy '*'`));
  expect(verify().error).toBe('notAssigned');

  await pick(page, 'Give it to a group', 'Ward 4');
  await pick(page, 'Give it to a person', 'Okafor');
  await expect(card(page, 'Who may use it').getByRole('row')).toHaveCount(3);
  expect(JSON.parse(verify().response_data).user.fullName).toBe('Zoë Okafor');
  await checkScreen(page, 'application');

  await button(page, 'Edit').click();
  await expect(page.getByLabel('Description')).toHaveValue('The EMR on the wards');
  const icon = readFileSync(path.join(root, 'renderer/hosted/public/lanyard.png'));
  await chooseFile(page, 'Choose Icon', 'charts.png', icon);
  await expect(page.getByRole('main').locator('img')).toBeVisible();
  await button(page, 'Save').click();
  await expect(heading(page)).toHaveText('Patient charts');
  await expect(page.getByRole('main').locator('img')).toHaveAttribute('src', /^data:image\/png/);

  await button(page, 'Reset secret').click();
  await button(dialog(page), 'Reset secret').click();
  await button(page, 'Done').click();
  expect(verify().error).toBe('applicationCredentialInvalid');
  await button(page, 'Deactivate').click();
  await button(dialog(page), 'Deactivate').click();
  await goTo(page, 'Applications');
  await expect(page.getByRole('row', { name: 'Patient charts' })).toContainText(
    '1 group, 1 personDeactivated',
  );
  await checkScreen(page, 'applications');

  await goTo(page, 'Authentication log');
  await expect(page.getByRole('row', { name: 'Grace Okoro' })).toContainText(
    'The Lanyard console on',
  );
  await checkScreen(page, 'authentication-log');
  await choose(page, 'Result', 'Refused');
  await page.getByRole('textbox', { name: 'Address' }).pressSequentially('10.20.4.17');
  await expect(page.getByRole('row')).toHaveCount(2);
  await page.getByRole('row', { name: 'Zoë Okafor' }).click();
  await expect(dialog(page)).toContainText('They had not been given the application');
  await expect(dialog(page)).toContainText('Firefox on Windows');
  await checkScreen(page, 'authentication-log-details');
  await button(page, 'Same application').click();

  const file = await desk.saveNextFileAs('log.csv');
  await useMenu(page, 'Export', 'CSV');
  await expect(notice(page)).toContainText('log.csv');
  expect(readFileSync(file, 'utf8').trim().split('\n')).toHaveLength(2);
});
