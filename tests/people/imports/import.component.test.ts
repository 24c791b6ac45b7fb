import { users } from '#contract/people/users';
import {
  button,
  checkScreen,
  chooseFile,
  expect,
  goTo,
  heading,
  test,
} from '#tests/rigs/component.ts';
import { manyPeople } from '#tests/rigs/files.ts';

test('a long import shows progress, can be left and found again, and is cancelled', async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  await button(page, 'Import').click();
  await chooseFile(page, 'Choose a file', 'many.csv', manyPeople(80_000));
  await button(page, 'Preview').click();
  await button(page, 'Import 80,000 people').click({ timeout: 90_000 });
  await goTo(page, 'Users');
  await expect(page.getByRole('rowheader')).toHaveCount(20);
  await button(page, 'Import').click();
  await expect(heading(page)).toHaveText('Import users');
  await button(page, 'Show').click();
  await expect(page.getByRole('progressbar')).toHaveAttribute('aria-valuenow');
  await button(page, 'Cancel').click();

  const stopped = await page.getByText('The import was cancelled.').textContent();
  const done = Number(/[\d,]+/.exec(stopped)[0].replace(',', ''));
  expect([done < 80_000, (await desk.api(users.counts)).all]).toEqual([true, done + 1]);
});

test('a preview says who stays inactive, and whose row only deactivates them', async ({ desk }) => {
  const page = await desk.openSignedIn();
  const { uniqueUserId } = await desk.api(users.add, { userName: 'mchen', firstName: 'Mei' });
  await desk.api(users.add, { userName: 'rpatel', firstName: 'Riya' });
  await desk.api(users.setStatus, { uniqueUserIdList: [uniqueUserId], status: 0 });
  await button(page, 'Import').click();
  const rows = 'username,status,email\nmchen,active,\nrpatel,disabled,none\n';
  await chooseFile(page, 'Choose a file', 'last-week.csv', rows);
  await button(page, 'Preview').click();
  await expect(page.getByRole('alert')).toContainText(
    /Mei stays inactive.*rest of the row is left out/,
  );
  await checkScreen(page, 'import-partial');
});

test('a file that is not Unicode is shown in each code page, and read in the one that is chosen', async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  await button(page, 'Import').click();
  const czech = Buffer.from('username,firstname,lastname\njd,Ji\xf8\xed,Dvo\xf8\xe1k\n', 'latin1');
  await chooseFile(page, 'Choose a file', 'czech.csv', czech);
  await expect(page.getByRole('radio', { name: /^Jiøí · Dvoøák Western/ })).toBeChecked();
  await checkScreen(page, 'import-encoding');
  await page.getByText('Central European').click();
  await button(page, 'Continue').click();
  await button(page, 'Preview').click();
  await button(page, 'Import 1 person').click();
  await button(page, 'Choose another file').waitFor();
  await expect
    .poll(async () => (await desk.api(users.list, { search: 'jd' })).rows)
    .toMatchObject([{ firstName: 'Jiří', lastName: 'Dvořák' }]);

  await button(page, 'Choose another file').click();
  const secret = Buffer.from('username,password\njd,Gr\xfcnewald\n', 'latin1');
  await chooseFile(page, 'Choose a file', 'secret.csv', secret);
  await expect(page.getByRole('radiogroup')).toContainText('ü');
  await expect(page.getByRole('radiogroup')).not.toContainText('newald');
  await button(page, 'Cancel').click();
  await expect(button(page, 'Choose a file')).toBeVisible();
});
