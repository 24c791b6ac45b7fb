// What people do on the EPCS screens.
import { hardwareTokens } from '#contract/methods/hardware-tokens';
import { hotp } from '#tests/methods/hardware-tokens/devices.ts';
import { button, dialog, expect, heading, notice, signIn, useMenu } from '#tests/rigs/console.ts';

export const password = 'Quiet-Ward-77';
export const verification = { method: 'inPerson', ticket: 'INC-7' };

/** Puts a token in stock, and gives the function that presses it. */
export async function stockToken(desk, serial) {
  const secret = Buffer.from(serial.padEnd(20, '.')).toString('hex');
  await desk.api(hardwareTokens.add, {
    serial,
    secret,
    type: 'hotp',
    manufacturer: 'Example',
    model: 'H6',
  });
  let counter = 0;
  return () => hotp(counter++, 6, secret);
}

export async function addTokenHolder(desk, fullName) {
  const user = await desk.addPerson(fullName, { secrets: { password } });
  const serial = `H-${user.userName}`;
  const press = await stockToken(desk, serial);
  await desk.api(hardwareTokens.activate, {
    uniqueUserId: user.uniqueUserId,
    serial,
    code: press(),
    verification,
  });
  return { ...user, password, press };
}

export async function changeTo(page, from, person) {
  await useMenu(page, new RegExp(`^${from.fullName}$`), 'Sign out');
  await signInWithToken(page, person);
}

export async function signInWithToken(page, person) {
  await signIn(page, person);
  await page.getByLabel('Hardware token').fill(await person.press());
  await page.keyboard.press('Enter');
  await expect(page.getByRole('banner')).toContainText(person.fullName);
}

export async function signWithTwoFactors(page, action, person) {
  await dialog(page).getByRole('textbox', { name: 'Password' }).fill(person.password);
  await dialog(page)
    .getByLabel('Code from your token')
    .fill(await person.press());
  await button(dialog(page), action).click();
}

export async function startLine(page, name = 'EPCS enrolment') {
  await button(page, `Open ${name}`).click();
  await button(page, 'Start the line').click();
}

export async function witnessIdentity(page) {
  await page.getByRole('button', { name: 'Government photo ID' }).click();
  await page.getByRole('option', { name: 'Passport' }).click();
  await page.getByText('I checked that their state licence').click();
  await page.getByText('I checked that their DEA registration').click();
  await button(page, 'Record the check').click();
}

export async function signDuties(page, name) {
  await page.getByLabel('Type your name to sign').fill(name);
  await button(page, 'Sign').click();
}

export async function choosePin(page, pin) {
  await expect(heading(page)).toContainText('PIN');
  for (const field of await page.getByLabel('PIN').all()) await field.fill(pin);
  await button(page, 'Save').click();
}

export async function testFactor(page, label, answer) {
  await expect(heading(page)).toHaveText('Show that your factors work');
  await page.getByLabel(label, { exact: true }).fill(answer);
  await button(page, 'Test').click();
}

/** The token that they signed in with is still fresh, unless the machine is slow. */
export async function attest(page, enroller) {
  await button(page, 'Attest').click();
  const field = dialog(page).getByLabel('Hardware token');
  await expect(field.or(notice(page).getByText('is enrolled').last())).toBeVisible();
  if (await field.isHidden()) return;
  await field.fill(await enroller.press());
  await button(dialog(page), 'Continue').click();
}
