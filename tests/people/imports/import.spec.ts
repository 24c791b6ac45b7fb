import { readFileSync } from 'node:fs';
import {
  button,
  checkScreen,
  choose,
  chooseFile,
  expect,
  notice,
  test,
  useMenu,
} from '#tests/rigs/console.ts';

const caseFile = (name) => readFileSync(new URL(`cases/${name}`, import.meta.url));
const outcome = (page, name) => page.getByRole('radio', { name, exact: true });

async function drop(page, file) {
  const { x, y } = await page.getByText('Drop a CSV, TSV or xlsx file here').last().boundingBox();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [file], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: x + 5, y: y + 5, data });
  await session.detach();
}

test('a file is previewed, mapped, imported and its refusals saved, and an export comes back unchanged', async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  await button(page, 'Import').click();
  await checkScreen(page, 'import-choose');
  await chooseFile(page, 'Choose a file', 'scan.csv', '%PDF-1.7\n');
  await expect(page.getByRole('alert')).toContainText(/scan.csv: .*PDF/);

  await chooseFile(page, 'Choose a file', 'duo.csv', caseFile('users-duo.csv'));
  await expect(page.getByText('duo.csv is a Duo file.')).toBeVisible();
  await expect(page.getByRole('rowheader')).toHaveText([/Zoë Okafor/, /Pat O'Brien/]);
  await checkScreen(page, 'import-preview');
  await button(page, 'Import 2 people').click();
  await expect(outcome(page, 'Created 2')).toBeVisible();

  await button(page, 'Choose another file').click();
  await chooseFile(
    page,
    'Choose a file',
    'ward.csv',
    'Kürzel;Wer;Post\njm;Jürgen Müller;jm@harbour.example\nrp;Riya Patel;none\n',
  );
  await button(page, 'Preview').click();
  await expect(page.getByRole('alert')).toContainText('No column is the user name.');
  await choose(page, 'Kürzel holds', 'User name');
  await choose(page, 'Wer holds', 'Full name');
  await choose(page, 'Post holds', 'Email');
  await checkScreen(page, 'import-map');
  await button(page, 'Preview').click();
  await button(page, 'Import 1 person').click();
  await expect(page.getByText('The import is done.')).toBeVisible();
  await checkScreen(page, 'import-done');
  const refused = await desk.saveNextFileAs('refused.csv');
  await button(page, 'Save refused rows').click();
  await expect(notice(page)).toContainText(refused);
  expect(readFileSync(refused, 'utf8')).toMatch(/^3,Email: .*,rp,Riya Patel,none/m);

  await button(page, 'Go to Users').click();
  await page.getByRole('radio', { name: 'Not enrolled' }).click();
  await expect(page.getByRole('rowheader')).toHaveCount(3);
  const exported = await desk.saveNextFileAs('users.xlsx');
  await useMenu(page, 'Export', 'Excel workbook');
  await expect(notice(page)).toContainText(exported);
  await button(page, 'Import').click();
  await drop(page, exported);
  await expect(outcome(page, 'Unchanged 3')).toBeVisible();
  await expect(page.getByText('Importing it would change nothing.')).toBeVisible();
});
