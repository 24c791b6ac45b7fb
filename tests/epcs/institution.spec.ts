import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import path from 'node:path';
import { applications } from '#contract/access/applications';
import { takeBack } from '#tests/methods/biometrics/screens.ts';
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
  operatorOf,
  owner,
  pick,
  test,
} from '#tests/rigs/console.ts';
import { placeCard } from '#tests/rigs/pcsc.ts';
import { root } from '#tests/rigs/programs.ts';
import {
  addTokenHolder,
  attest,
  changeTo,
  choosePin,
  password,
  signDuties,
  signWithTwoFactors,
  stockToken,
  testFactor,
  witnessIdentity,
} from './screens.ts';

const roster = [
  'Username,NPI,DEA #,DEA State,DEA Expiration,EMR ID',
  'okafor,1234567893,AO1234563,IL,3/31/2041,E1042',
  'chen,1234567890,AC1234563,IL,2041-03-31,E1043',
  'zhao,,AZ1234563,IL,2020-03-31,',
].join('\n');

test('a roster file leads, through the line and four approvers, to a passed EMR check and its evidence', async ({
  desk,
  pcscd: _,
}) => {
  const page = await desk.openSignedIn();
  const staff = [];
  for (const name of ['Elena Petrova', 'Aiko Fujimoto', 'Gustav Berg', 'Priya Nair', 'Tomás Vidal'])
    staff.push(await addTokenHolder(desk, name));
  const [enroller, ...signers] = staff;
  const doctor = await desk.addPerson('Zoë Okafor', { secrets: { password } });
  for (const name of ['Mei Chen', 'Wen Zhao']) await desk.addPerson(name);
  const [press, pin] = [await stockToken(desk, 'H-0042'), '483920'];
  const asOwner = operatorOf(page);
  const { applicationKey, applicationSecret } = await asOwner(applications.add, {
    name: 'Charts',
    isForEveryone: true,
  });

  await test.step('the owner sets up, and imports the roster', async () => {
    await goTo(page, 'EPCS set-up');
    await button(page, 'Set the first rules').click();
    for (const [index, seat] of ['proof', 'approve', 'approve', 'enter', 'execute'].entries())
      await pick(page, `Who may ${seat}`, staff[index].lastName);
    await button(page, 'Add a model').click();
    await page.getByRole('combobox', { name: 'Model' }).fill('Example H6');
    await page.getByLabel('FIPS 140 certificate').fill('4021');
    await checkScreen(page, 'epcs-rules');
    await button(page, 'Set the first rules').click();

    await button(card(page, 'Facilities'), 'Edit').click();
    await dialog(page).getByLabel('Name').fill('Harbour General');
    await dialog(page).getByLabel('DEA number').fill('BH1234567');
    await button(page, 'Save').click();
    await expect(dialog(page).getByRole('group')).toContainText('This one does not pass');
    await dialog(page).getByLabel('DEA number').fill('BH1234563');
    await button(page, 'Save').click();
    await button(card(page, 'Groups'), 'Edit').click();
    await button(page, 'Save').click();
    await expect(card(page, 'Checklist')).toContainText('1 missing');
    await checkScreen(page, 'epcs-set-up');

    await page.getByRole('link', { name: 'Prescribers on the roster' }).click();
    await button(page, 'Import').click();
    await chooseFile(page, 'Choose a file', 'roster.csv', roster);
    await expect(page.getByRole('row', { name: 'chen' })).toContainText('An NPI has ten digits');
    await button(page, 'Import 2 rows').click();
    await button(page, 'Go to Prescribers').click();
    await expect(page.getByRole('row', { name: 'Zhao' })).toContainText('registration has expired');
    await checkScreen(page, 'epcs-roster');
  });

  await test.step('the enroller opens on the line, and takes her through it', async () => {
    await changeTo(page, owner, enroller);
    await button(page, 'Open EPCS enrolment').click();
    await expect(page.getByRole('listitem').filter({ hasText: 'Badge reader' })).toContainText(
      'Virtual PCD',
    );
    await checkScreen(page, 'line-check');
    await button(page, 'Start the line').click();
    await expect(heading(page)).toHaveText('Wen Zhao');
    await button(page, 'Not here, next').click();
    await expect(heading(page)).toHaveText('Zoë Okafor');
    await expect(page.getByRole('navigation', { name: 'Main menu' })).toBeHidden();
    await page.getByLabel('Licence number').fill('036.120455');
    await checkScreen(page, 'line-identity');
    await witnessIdentity(page);

    await expect(card(page, 'Enrol their badge')).toBeVisible();
    const firstTap = await placeCard('1EA68671');
    await expect(page.getByText('Lift the badge')).toBeVisible();
    await firstTap.lift();
    const secondTap = await placeCard('1EA68671');
    await pick(page, 'Serial number', 'H-0042');
    await secondTap.lift(0);
    await page.getByLabel('Code', { exact: true }).fill(press());
    await checkScreen(page, 'line-token');
    await button(page, 'Activate').click();

    await button(page, 'Hand over the screen').click();
    await expect(heading(page)).toHaveText('Your duties as a prescriber');
    await checkScreen(page, 'line-duties');
    await signDuties(page, 'Zoë Okafor');
    await choosePin(page, pin);
    await testFactor(page, 'Password', 'not hers');
    await expect(page.getByLabel('Password')).toHaveAttribute('aria-invalid', 'true');
    await checkScreen(page, 'line-test');
    await testFactor(page, 'Password', password);
    await testFactor(page, 'PIN', pin);
    await takeBack(page, enroller);

    await expect(card(page, 'Attest')).toContainText('H-0042');
    await checkScreen(page, 'line-attest');
    await attest(page, enroller);
    await expect(page.getByText('The rest are away')).toBeVisible();
    await button(page, 'Leave the line').click();
  });

  const emrCheck = async (answer = pin) => {
    const asEmr = { applicationKey, applicationSecret, purpose: 'epcs', address: '10.20.4.17' };
    const { flowId } = await desk.api(applications.verify, {
      ...asEmr,
      emrId: 'E1042',
      factor: 'pin',
      answer,
    });
    return desk.api(applications.verify, {
      ...asEmr,
      flowId,
      factor: 'hardwareToken',
      answer: press(),
    });
  };

  await test.step('four people sign, and only the last signature grants it', async () => {
    for (const [index, verb] of ['Approve', 'Approve', 'Enter', 'Execute'].entries()) {
      await changeTo(page, staff[index], signers[index]);
      await expect(heading(page)).toHaveText('Approvals');
      if (verb === 'Execute') {
        await expect(emrCheck()).rejects.toThrow('the approval is not finished');
        await checkScreen(page, 'epcs-approvals');
      }
      await button(page, index === 0 ? 'Approve 1 prescriber' : verb).click();
      if (index === 0) await checkScreen(page, 'epcs-sign');
      await signWithTwoFactors(page, verb, signers[index]);
      await expect(notice(page)).toContainText(
        verb === 'Execute' ? '1 prescriber can now sign' : 'Signed',
      );
    }
    expect(await emrCheck()).toMatchObject({
      state: 'verified',
      prescriber: { npi: '1234567893' },
    });
  });

  await test.step('the check can be tried, and the evidence is there for the auditor', async () => {
    await goTo(page, 'Prescribers');
    await page.getByRole('row', { name: 'Okafor' }).click();
    await button(page, 'Test an EMR check').click();
    await expect(dialog(page)).toContainText('It passes');
    await choose(page, 'Second factor', 'Badge');
    await expect(dialog(page)).toContainText('does not count for EPCS');
    await checkScreen(page, 'epcs-try-check');
    await button(page, 'Close').click();
    await checkScreen(page, 'epcs-prescriber');

    const file = await desk.saveNextFileAs('pack.pdf');
    await page.emulateMedia({ colorScheme: 'dark' });
    await button(page, 'Evidence pack').click();
    await expect(notice(page)).toContainText(file);
    cpSync(file, path.join(root, 'test-results/screens/evidence-pack.pdf'));
    const text = execFileSync('pdftotext', ['-layout', file, '-'], { encoding: 'utf8' });
    for (const words of [
      'EPCS evidence: Zoë Okafor',
      'AO1234563',
      'Example H6',
      '4021',
      'Executed by Tomás Vidal',
      '1 passed, 1 refused',
    ])
      expect(text).toContain(words);
    expect(text).not.toContain('Test an EMR check');

    await goTo(page, 'Evidence');
    await page.getByRole('link', { name: 'Physicians' }).click();
    await expect(page.getByRole('row', { name: 'Okafor' })).toContainText('E1042');
    await checkScreen(page, 'epcs-physicians');
    await page.getByRole('link', { name: 'Enrollers' }).click();
    await expect(page.getByRole('row', { name: 'Petrova' }).getByRole('gridcell')).toHaveText([
      '1',
      '1',
      '0',
      '1',
    ]);
    await page.getByRole('link', { name: 'Daily analysis' }).click();
    await button(page, '1 refused EMR check').click();
    await expect(dialog(page).getByRole('rowheader')).toContainText('Signing had not been granted');
    await checkScreen(page, 'epcs-findings');
    await button(page, 'Close').click();
    await page.getByRole('link', { name: 'EPCS log' }).click();
    await expect(page.getByRole('row', { name: 'Evidence pack saved' })).toBeVisible();
    await checkScreen(page, 'epcs-log');
  });

  await test.step('she changes her PIN by giving the old one, and the new one signs', async () => {
    const newPin = '739146';
    await changeTo(page, signers.at(-1), { ...doctor, password, press });
    await goTo(page, 'Sign-in methods');
    await button(page, 'Change PIN').click();
    await page.getByLabel('Current PIN').fill(pin);
    for (const label of ['New PIN', 'Confirm PIN'])
      await page.getByLabel(label, { exact: true }).fill(newPin);
    await checkScreen(page, 'epcs-change-pin');
    await button(dialog(page), 'Save').click();
    await expect(notice(page)).toContainText('Your PIN is saved.');
    expect((await emrCheck(newPin)).state).toBe('verified');
  });
});
