import { hardwareTokens } from '#contract/methods/hardware-tokens';
import {
  button,
  card,
  checkCaller,
  checkScreen,
  choose,
  chooseFile,
  dialog,
  expect,
  goTo,
  heading,
  notice,
  pick,
  test,
  useMenu,
} from '#tests/rigs/console.ts';
import { caseFile, hotp, rfcKey, touch, yubiKey } from './devices.ts';

test('tokens are imported, added, assigned, resynchronised, lost and deleted', async ({ desk }) => {
  const page = await desk.openSignedIn();
  await desk.addPerson('Zoë Okafor');
  const field = (label) => dialog(page).getByLabel(label, { exact: true });
  const row = (serial) => page.getByRole('row', { name: serial });

  await goTo(page, 'Hardware tokens');
  await button(page, 'Import').click();
  await chooseFile(page, 'Choose a file', 'order.pskcxml', caseFile('tokens-password.pskcxml'));
  await page.getByLabel('password or key').fill('wrong horse');
  await button(page, 'Preview').click();
  await expect(page.getByRole('alert')).toContainText('does not open this file');
  await page.getByLabel('password or key').fill('correct horse');
  await button(page, 'Preview').click();
  await button(page, 'Import 1 token').click();
  await expect(page.getByText('The import is done.')).toBeVisible();

  await button(page, 'Choose another file').click();
  await chooseFile(page, 'Choose a file', 'duo.csv', `H-0042,${rfcKey},500\n2.00012E+12,${rfcKey}`);
  await choose(page, 'Type of token', 'Counter-based (HOTP)');
  await checkScreen(page, 'tokens-import-question');
  await button(page, 'Preview').click();
  await expect(page.getByRole('gridcell', { name: 'rounded the serial number' })).toBeVisible();
  await checkScreen(page, 'tokens-import-preview');
  await button(page, 'Import 1 token').click();
  await button(page, 'Go to Hardware tokens').click();

  await button(page, 'Add by hand').click();
  await field('Serial number').fill(yubiKey.serial);
  await checkScreen(page, 'tokens-add');
  await choose(page, /Type$/, 'YubiKey (Yubico OTP)');
  await field('AES key').fill(yubiKey.secret);
  await field('Public id').fill(yubiKey.publicId);
  await field('Private id').fill(yubiKey.privateId);
  await button(page, 'Add token').click();

  await useMenu(page, `Actions for token ${yubiKey.serial}`, 'Assign');
  await pick(page, 'Person', 'Okafor');
  await field('Code').fill(touch(1, 0));
  await field('Code').press('Enter');
  await expect(row(yubiKey.serial)).toContainText('Assigned');
  await button(page, 'Identify a YubiKey').click();
  await field('Touch the key').fill(touch(1, 1));
  await button(page, 'Look up').click();
  await expect(dialog(page)).toContainText('Zoë Okafor');
  await button(dialog(page), 'Close').click();

  await row(yubiKey.serial).click();
  await expect(heading(page)).toHaveText('Zoë Okafor');
  await button(card(page, 'Hardware tokens'), 'Assign').click();
  await pick(page, 'Serial number', 'H-0042');
  await checkCaller(page);
  await field('Code').fill(hotp(600));
  await button(page, 'Activate').click();
  await field('Next code').fill(hotp(601));
  await checkScreen(page, 'tokens-assign');
  await button(page, 'Activate').click();

  await useMenu(page, 'Actions for token H-0042', 'Resynchronise');
  await field('Code').fill(hotp(700));
  await field('Next code').fill(hotp(701));
  await button(page, 'Resynchronise').click();
  await expect(notice(page)).toContainText('back in step');
  await checkScreen(page, 'tokens-person');
  await useMenu(page, 'Actions for token H-0042', 'Report lost');
  await checkCaller(page);
  await button(page, 'Report lost').click();

  await goTo(page, 'Hardware tokens');
  await expect(heading(page)).toHaveText('Hardware tokens');
  await expect(row('H-0042')).toContainText('Lost');
  await checkScreen(page, 'tokens');
  await button(page, 'Set model').click();
  await field('Maker').fill('Example');
  await field('Model').fill('H6');
  await checkScreen(page, 'tokens-model');
  await button(dialog(page), 'Save').click();
  await expect(row('H-0042')).toContainText('H6');
  await useMenu(page, 'Actions for token 00770001', 'Delete');
  await button(dialog(page), 'Delete').click();
  await expect(page.getByRole('rowheader')).toHaveCount(2);
  expect(await desk.api(hardwareTokens.counts)).toEqual({
    available: 0,
    assigned: 1,
    lost: 1,
    withoutModel: 0,
  });
});
