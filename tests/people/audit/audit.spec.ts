import Sqlite from 'better-sqlite3';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { users } from '#contract/people/users';
import {
  button,
  checkScreen,
  choose,
  dialog,
  expect,
  goTo,
  notice,
  pick,
  test,
  useMenu,
} from '#tests/rigs/console.ts';

test('the log is filtered, read in detail, exported and verified, and an edit behind its back shows', async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  await desk.lanyard.json(['sample', '--users', '5', '--audit', '30']);
  const { uniqueUserId } = await desk.addPerson('Ana Díaz', { department: 'ICU' });
  await desk.api(users.edit, { uniqueUserId, department: 'Pharmacy' });
  await goTo(page, 'Audit log');
  await expect(page.getByRole('rowheader')).toHaveCount(20);
  await checkScreen(page, 'audit-log');

  await choose(page, 'Outcome', 'Refused');
  await expect(page.getByRole('rowheader')).toHaveText(Array(3).fill(/Refused.*Wrong password/));
  await button(page, 'Remove Refused').click();
  await page.getByLabel('To', { exact: true }).fill('2020-01-01');
  await expect(page.getByText('No matches')).toBeVisible();
  await page.getByLabel('To', { exact: true }).fill(new Date().toLocaleDateString('sv'));
  await pick(page, 'About', 'Ana Díaz');
  await expect(page.getByRole('rowheader')).toHaveCount(2);
  await choose(page, 'Event', 'Details changed');
  await expect(page.getByRole('rowheader')).toHaveCount(1);
  await checkScreen(page, 'audit-filtered');

  const exported = await desk.saveNextFileAs('log.csv');
  await useMenu(page, 'Export', 'CSV');
  await expect(notice(page)).toContainText(exported);
  expect(readFileSync(exported, 'utf8').trim().split('\r\n')).toEqual([
    expect.stringMatching(/^Record,Time/),
    expect.stringContaining('userEdited'),
  ]);

  await page.getByRole('rowheader').click();
  await expect(dialog(page).getByRole('row').last()).toHaveText('DepartmentICUPharmacy');
  await checkScreen(page, 'audit-record');
  await button(page, 'Close').click();

  await button(page, 'Verify').click();
  await expect(dialog(page)).toContainText(/All \d+ records are intact/);
  await button(page, 'Close').click();
  new Sqlite(path.join(desk.home, 'lanyard.db'))
    .exec(
      "drop trigger audit_records_no_update; update audit_records set actor_name = 'x' where sequence = 7",
    )
    .close();
  await button(page, 'Verify').click();
  await expect(dialog(page)).toContainText('record 7 is changed');
  await checkScreen(page, 'audit-altered');
});
