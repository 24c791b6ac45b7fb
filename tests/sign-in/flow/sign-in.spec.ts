import {
  button,
  card,
  checkScreen,
  expect,
  heading,
  needKeychain,
  openPerson,
  owner,
  signIn,
  test,
  typeAsReader,
  useMenu,
} from '#tests/rigs/console.ts';

const [uid, pin, password] = ['1EA68671', '482913', 'Quiet-Ward-77'];
const listUsers = (page) => page.evaluate(() => window.lanyard.call('users.list', {}));

async function handOver(desk, options) {
  const page = await desk.openSignedIn(options);
  await desk.addPerson('Zoë Okafor', { uid });
  await openPerson(page, 'Zoë Okafor');
  await button(page, 'Set password and PIN').click();
  await button(page, 'Continue').click();
  await expect(heading(page)).toHaveText('Choose your password and PIN');
  return page;
}

test('a newcomer sets a password and PIN on the confined screen, then signs in by badge and PIN', async ({
  desk,
}) => {
  const page = await handOver(desk);
  expect((await listUsers(page)).failure.error).toBe('notAllowedNow');
  await page.getByLabel('New password').fill(password);
  await page.getByLabel('Confirm password').fill(password);
  await page.getByLabel('New PIN').focus();
  await typeAsReader(page, '0514229873');
  await expect(page.getByText('That was a badge tap')).toBeVisible();
  await expect(page.getByLabel('New PIN')).toHaveValue('');
  await page.getByLabel('New PIN').fill('12');
  await button(page, 'Save').click();
  await expect(page.getByText('A PIN has 6 to 16 digits')).toBeVisible();
  await checkScreen(page, 'confined');
  await page.getByLabel('New PIN').fill(pin);
  await page.getByLabel('Confirm PIN').fill(pin);
  await button(page, 'Save').click();

  await expect(heading(page)).toHaveText('Hand the screen back');
  await checkScreen(page, 'hand-back');
  await page.getByLabel('Password').fill(password);
  await button(page, 'Return to the console').click();
  await expect(page.getByText('That is not right.')).toBeVisible();
  await page.getByLabel('Password').fill(owner.password);
  await button(page, 'Return to the console').click();
  await expect(card(page, 'Sign-in').getByText('Set', { exact: true })).toHaveCount(2);

  await useMenu(page, 'Grace Okoro', 'Sign out');
  await expect(page.getByLabel('User name')).toBeFocused();
  await typeAsReader(page, '5C3E91D7');
  await expect(page.getByText('That badge cannot sign in here')).toBeVisible();
  await expect(page.getByLabel('User name')).toHaveValue('');
  await desk.addPerson('Mei Chen', { uid: '0A0B0C0D', secrets: { pin: '735190' } });
  await typeAsReader(page, '0A0B0C0D');
  await expect(heading(page)).toHaveText('Mei Chen');
  // She walks away, and the next person's tap is not taken for her PIN.
  await typeAsReader(page, uid);
  await expect(heading(page)).toHaveText('Zoë Okafor');
  await page.getByLabel('PIN').fill('000001');
  await button(page, 'Sign in').click();
  await expect(page.getByText('That is not right.')).toBeVisible();
  await checkScreen(page, 'sign-in-pin');
  await page.getByLabel('PIN').fill(pin);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('banner')).toContainText('Zoë Okafor');
});

test("neither Cancel, a reload nor a restart lets a visitor into the operator's session", async ({
  desk,
}) => {
  needKeychain();
  let page = await handOver(desk);
  await button(page, 'Cancel').click();
  await expect(heading(page)).toHaveText('Hand the screen back');
  await page.reload();
  expect((await listUsers(page)).ok).toBe(false);

  await desk.close();
  page = await desk.open();
  await expect(heading(page)).toHaveText('Hand the screen back');
  expect((await listUsers(page)).ok).toBe(false);
  await button(page, 'Sign out').click();
  await signIn(page, owner);
  await expect(heading(page)).toHaveText('Dashboard');
});

test('with no keychain the session stays in memory, and the console says so', async ({ desk }) => {
  test.skip(process.platform !== 'linux', 'Only Linux can be without a keychain.');
  const env = { DBUS_SESSION_BUS_ADDRESS: 'disabled:' };
  desk.useCommandEnvironment(env);
  let page = await desk.openSignedIn({ env });
  await useMenu(page, 'Grace Okoro', 'My account');
  await expect(
    page.getByText('None was found, so closing the console signs you out'),
  ).toBeVisible();
  await desk.close();
  page = await desk.open({ env });
  await expect(button(page, 'Sign in')).toBeVisible();
});
