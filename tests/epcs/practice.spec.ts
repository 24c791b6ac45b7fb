import Database from 'better-sqlite3';
import path from 'node:path';
import { epcs } from '#contract/epcs';
import { hardwareTokens } from '#contract/methods/hardware-tokens';
import { takeBack } from '#tests/methods/biometrics/screens.ts';
import {
  button,
  card,
  checkScreen,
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
import {
  addTokenHolder,
  attest,
  changeTo,
  signDuties,
  signInWithToken,
  signWithTwoFactors,
  startLine,
  stockToken,
  testFactor,
  verification,
} from './screens.ts';

/** The console's clock cannot be moved, so a day that has ended is written where the analysis puts it. */
function addAnalysedDay(home) {
  const database = new Database(path.join(home, 'lanyard.db'));
  const counts = {
    refusedSigning: 2,
    refusedChanges: 0,
    accessChanges: 1,
    interference: 0,
    hostStaff: 0,
  };
  database
    .prepare(
      `insert into daily_analyses (company_id, day, counts, due_on) select company_id, '2026-03-05', ?, '2026-03-09' from epcs_settings`,
    )
    .run(JSON.stringify(counts));
  database.close();
}

test('one doctor and one assistant get to signing, suspend it, and change the rules together', async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  const [doctor, assistant] = [
    await addTokenHolder(desk, 'Zoë Okafor'),
    await addTokenHolder(desk, 'Sam Reyes'),
  ];
  const asOwner = operatorOf(page);
  await asOwner(epcs.appoint, {
    mode: 'practice',
    seats: {
      proof: [assistant.uniqueUserId],
      approve: [],
      enter: [assistant.uniqueUserId],
      execute: [doctor.uniqueUserId],
    },
    tokenModels: [{ model: 'Example H6', certificate: '4021' }],
    laboratoryReports: [],
  });

  await changeTo(page, owner, assistant);
  await goTo(page, 'Prescribers');
  await button(page, 'Add a prescriber').click();
  await pick(page, 'Person', 'Okafor');
  await page.getByLabel('NPI').fill('1234567890');
  await page.getByLabel('DEA number').fill('ao 1234563');
  await page.getByLabel('Expires', { exact: true }).fill('2041-03-31');
  await button(page, 'Save').click();
  await expect(page.getByLabel('NPI')).toHaveAttribute('aria-invalid', 'true');
  await checkScreen(page, 'epcs-details');
  await page.getByLabel('NPI').fill('1234567893');
  await button(page, 'Save').click();
  await expect(card(page, 'Registrations')).toContainText('AO1234563');

  await goTo(page, 'Enrolment line');
  await startLine(page);
  await page.getByLabel('Provider').fill('Example Proofing');
  await page.getByLabel('Its reference').fill('P-77');
  await button(page, 'Record the check').click();
  await button(page, 'Skip: Badge').click();
  await page.getByRole('button', { name: 'How did you verify' }).click();
  await page.getByRole('option', { name: 'In person' }).click();
  await page.getByLabel('Ticket').fill('P-77');
  await checkScreen(page, 'line-hand-over');
  await button(page, 'Hand over the screen').click();
  await signDuties(page, 'Zoë Okafor');

  await test.step('she breaks off her turn, and a window that has forgotten everything goes on from there', async () => {
    await button(page, 'Cancel').click();
    await takeBack(page, assistant);
    await page.reload();
    await button(page, 'Skip: PIN').click();
    await expect(card(page, 'Hand the screen to Zoë Okafor')).toContainText(
      'theirs to do: Live test.',
    );
  });
  await button(page, 'Hand over the screen').click();
  await testFactor(page, 'Password', doctor.password);
  await testFactor(page, 'Hardware token', doctor.press());
  await takeBack(page, assistant);
  await attest(page, assistant);
  await expect(page.getByText('Everyone is done')).toBeVisible();
  await button(page, 'Leave the line').click();

  await goTo(page, 'Approvals');
  await button(page, 'Enter 1 prescriber').click();
  await signWithTwoFactors(page, 'Enter', assistant);
  await expect(page.getByText('Waiting to be executed')).toBeVisible();
  await goTo(page, 'EPCS set-up');
  await button(page, 'Propose a change').click();
  await page.getByLabel('FIPS 140 certificate').fill('4022');
  await button(page, 'Sign the proposal').click();
  await signWithTwoFactors(page, 'Sign the proposal', assistant);
  await expect(card(page, 'A change is proposed')).toContainText('Example H6 (4022)');

  await changeTo(page, assistant, doctor);
  await expect(heading(page)).toHaveText('My prescribing');
  await goTo(page, 'Approvals');
  await button(page, 'Execute').click();
  await signWithTwoFactors(page, 'Execute', doctor);
  await goTo(page, 'EPCS set-up');
  await expect(button(page, 'Confirm')).toBeVisible();
  await checkScreen(page, 'epcs-proposal');
  await button(page, 'Confirm').click();
  await signWithTwoFactors(page, 'Confirm', doctor);
  await expect(card(page, 'Rules and seats')).toContainText('Example H6 (4022)');

  await goTo(page, 'My prescribing');
  await button(page, 'Test my factors').click();
  await signWithTwoFactors(page, 'Test', doctor);
  await expect(notice(page)).toContainText('count for signing');
  await checkScreen(page, 'epcs-own');

  const pressSpare = await stockToken(desk, 'H-spare');
  await test.step('a script gives her a spare token and a later date, and each waits for a second person', async () => {
    const { uniqueUserId } = doctor;
    const code = pressSpare();
    await desk.api(hardwareTokens.activate, {
      uniqueUserId,
      serial: 'H-spare',
      code,
      verification,
    });
    const registrations = [{ deaNumber: 'AO1234563', expiry: '2044-03-31' }];
    await desk.api(epcs.savePrescriber, { uniqueUserId, npi: '1234567893', registrations });

    // A factor from someone else ends her session.
    await signInWithToken(page, doctor);
    await goTo(page, 'Approvals');
    const waiting = card(page, 'Waiting for a second person');
    await expect(waiting).toContainText('from 03/31/2041 to 03/31/2044');
    await checkScreen(page, 'epcs-changes');
    await button(waiting, 'Confirm').click();
    await checkScreen(page, 'epcs-change-dialog');
    await signWithTwoFactors(page, 'Confirm', doctor);
    await expect(waiting).not.toContainText('2044');

    await goTo(page, 'My prescribing');
    await expect(card(page, 'Registrations')).toContainText('03/31/2044');
    await button(page, 'They are mine').click();
    await expect(dialog(page)).toContainText('H-spare');
    await checkScreen(page, 'epcs-new-factors');
    await dialog(page).getByRole('textbox', { name: 'Password' }).fill(doctor.password);
    await page.keyboard.press('Enter');
    await expect(notice(page)).toContainText('You have accepted them.');
  });

  await button(page, 'Suspend my signing').click();
  await dialog(page).getByLabel('Reason').fill('Token left on the train');
  await button(dialog(page), 'Suspend signing').click();
  await expect(page.getByText('Suspended: by hand')).toBeVisible();

  addAnalysedDay(desk.home);
  await changeTo(page, doctor, assistant);
  await goTo(page, 'Approvals');
  await expect(card(page, 'Suspensions to countersign')).toContainText('Token left on the train');
  await checkScreen(page, 'epcs-countersign');
  await button(card(page, 'Waiting for a second person'), 'Confirm').click();
  await signWithTwoFactors(page, 'Confirm', assistant);
  await expect(card(page, 'Waiting for a second person')).toBeHidden();
  await button(page, 'Countersign').click();
  await signWithTwoFactors(page, 'Countersign', assistant);
  await expect(card(page, 'Suspensions to countersign')).toBeHidden();

  await test.step('in the line she tests the spare, and accepts it with her password', async () => {
    await goTo(page, 'Enrolment line');
    await startLine(page);
    await page.getByPlaceholder('Find someone').fill('Okafor');
    await page.getByRole('button', { name: /Zoë Okafor/ }).click();
    await button(page, 'Hand over the screen').click();
    await testFactor(page, 'Hardware token', doctor.press());
    await expect(page.getByText('Use the one that is asked for')).toBeVisible();
    await testFactor(page, 'Hardware token', pressSpare());
    await expect(page.getByText('New for you: Hardware token H-spare')).toBeVisible();
    await checkScreen(page, 'line-accept');
    await page.getByRole('textbox', { name: 'Password' }).fill(doctor.password);
    await button(page, 'They are mine').click();
    await takeBack(page, assistant);
    await attest(page, assistant);
    await button(page, 'Leave the line').click();
    const { prescriber } = await desk.api(epcs.prescriber, { uniqueUserId: doctor.uniqueUserId });
    expect(prescriber.credentials.at(-1)).toMatchObject({ label: 'H-spare', objection: null });
  });

  await goTo(page, 'Evidence');
  await expect(page.getByRole('row', { name: '03/05/2026' })).toContainText(
    'Overdue since 03/09/2026',
  );
  await checkScreen(page, 'epcs-analyses');
  await button(page, 'Sign off').click();
  await page.getByLabel('What you found').fill('Mistyped codes');
  await button(dialog(page), 'Sign off').click();
  await expect(page.getByRole('row', { name: '03/05/2026' })).toContainText('Mistyped codes');
});
