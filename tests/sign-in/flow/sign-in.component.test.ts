import { companies } from '#contract/platform/companies';
import { factors } from '#contract/sign-in/factors';
import {
  button,
  card,
  checkScreen,
  expect,
  heading,
  openPerson,
  owner,
  signIn,
  test,
  typeAsReader,
  useMenu,
} from '#tests/rigs/component.ts';

const [pin, password] = ['482913', 'Quiet-Ward-77'];

test('a session that the service ends returns to its page, and wrong tries lock an account', async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  await desk.api(companies.saveSettings, { lockoutFailures: 3 });
  await desk.addPerson('Mei Chen', { secrets: { password } });
  await openPerson(page, 'Mei Chen');

  const { user } = (await page.evaluate(() => window.lanyard.call('sessions.operator', {}))).value;
  const { flowId } = await desk.api(factors.startEnrolment, {
    uniqueUserId: user.uniqueUserId,
    factors: ['pin'],
    verification: { method: 'inPerson', ticket: 'INC-7' },
  });
  await desk.api(factors.finishEnrolment, { flowId, answers: { pin } });
  await expect(page.getByText('Session expired. Please login again.')).toBeVisible();

  for (const guess of ['one', 'two', 'three', password]) {
    await signIn(page, { userName: 'chen', password: guess });
    await expect(page.getByLabel('Password')).toHaveValue('');
    await expect(page.getByText('The username or password is incorrect')).toBeVisible();
  }
  await signIn(page, owner);
  await expect(heading(page)).toHaveText('Mei Chen');
  await expect(page.getByText(/^Too many wrong tries · until/)).toBeVisible();
  await expect(card(page, 'History')).toContainText('The account was locked');
  await checkScreen(page, 'person-locked');
});

test('an operator gives their password to set their own PIN, and can then return with the PIN', async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  await openPerson(page, owner.fullName);
  await button(page, 'Set PIN').click();
  await page.getByLabel('Your current password').fill('a guess');
  await button(page, 'Continue').click();
  await expect(page.getByText('That is not right.')).toBeVisible();
  await checkScreen(page, 'own-secrets');
  await page.getByLabel('Your current password').fill(owner.password);
  await button(page, 'Continue').click();

  await page.getByLabel('New PIN').fill(pin);
  await page.getByLabel('Confirm PIN').fill(pin);
  await button(page, 'Save').click();
  await button(page, 'Use my PIN instead').click();
  await expect(page.getByLabel('PIN of Grace Okoro')).toBeFocused();
  // At a password manager's pace.
  await typeAsReader(page, pin);
  await useMenu(page, 'PIN actions', 'Remove');
  await button(page, 'Remove').click();
  await expect(button(page, 'Set PIN')).toBeVisible();
});
