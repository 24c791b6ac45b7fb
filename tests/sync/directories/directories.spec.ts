import { Client } from 'ldapts';
import { users } from '#contract/people/users';
import {
  button,
  card,
  checkCaller,
  checkScreen,
  choose,
  dialog,
  expect,
  goTo,
  heading,
  openPerson,
  owner,
  pick,
  signIn,
  skipUnless,
  test,
  useMenu,
} from '#tests/rigs/console.ts';
import {
  group,
  reader,
  slapdSkipReason,
  staffOf,
  startSlapd,
  suffix,
  wardPassword,
} from '#tests/rigs/slapd.ts';

test('a directory is connected, previewed, synced and reviewed, and its people are helped and sign in', async ({
  desk,
}) => {
  skipUnless(slapdSkipReason());
  const staff = staffOf(suffix, 14);
  const computer = { dn: `cn=WARD4-PC,${suffix}`, objectClass: 'device', cn: 'WARD4-PC' };
  const slapd = await startSlapd([...staff, group('Nurses', suffix, staff.slice(0, 13)), computer]);
  try {
    const page = await desk.openSignedIn();
    await goTo(page, 'Directories');
    await useMenu(page, 'Connect a directory', 'LDAP');
    const typed = {
      Server: '127.0.0.1',
      Port: String(slapd.tlsPort),
      Account: reader.name,
      Password: reader.password,
      Base: suffix,
    };
    for (const [label, text] of Object.entries(typed))
      await page.getByLabel(label, { exact: true }).fill(text);
    await button(page, 'Test the connection').click();
    await expect(page.getByRole('alert')).toContainText('is not trusted');
    await page.getByLabel('Your certificate authority').fill(slapd.authority);
    await page.getByText('The help desk may unlock').click();
    await page.getByText('Read computers').click();
    await button(page, 'Test the connection').click();
    await expect(page.getByText('It works')).toBeVisible();
    await checkScreen(page, 'directory-connect');
    await button(page, 'Save').click();

    await choose(page, 'Who comes', 'Only the chosen groups and units');
    await pick(page, 'Add a group or unit', 'Nurses');
    await checkScreen(page, 'directory-people');
    await button(page, 'Save').click();
    await expect(page.getByText('Preview it')).toBeVisible();
    await button(page, 'Preview').click();
    await expect(dialog(page)).toContainText('To add 13');
    await button(dialog(page), 'Sync now').click();
    await expect(dialog(page)).toContainText('Added 13');
    await button(page, 'Close').click();

    await slapd.remove(...staff.slice(3, 13));
    const { rows } = await desk.api(users.list);
    const { uniqueUserId } = rows.find(({ userName }) => userName === 'nurse1');
    await desk.api(users.setStatus, { uniqueUserIdList: [uniqueUserId], status: 0 });
    await button(page, 'Sync now').click();
    await expect(dialog(page)).toContainText('It would deactivate 10 of 12 people');
    await expect(dialog(page)).toContainText('To stay inactive 1');
    await checkScreen(page, 'directory-held');
    await button(page, 'Deactivate 10 people').click();
    await expect(dialog(page)).toContainText('Deactivated 10');
    await button(page, 'Close').click();
    await page.getByRole('link', { name: 'Computers' }).click();
    await expect(page.getByRole('row', { name: 'WARD4-PC' })).toContainText('Active');
    await page.getByRole('link', { name: 'Sync log' }).click();
    await expect(page.getByRole('rowheader')).toHaveCount(4);
    await checkScreen(page, 'directory-log');

    // At some other program that uses the directory. Through Lanyard, guesses stop short of its lock.
    const elsewhere = new Client({ url: slapd.url });
    for (const guess of ['Winter', 'Spring', 'Summer'])
      await expect(elsewhere.bind(staff[0].dn, guess)).rejects.toThrow();
    await elsewhere.unbind();
    await openPerson(page, 'Zoë nurse0');
    await expect(card(page, 'LDAP')).toContainText('Locked there');
    await checkScreen(page, 'directory-person');
    await button(card(page, 'LDAP'), 'Unlock').click();
    await expect(card(page, 'LDAP')).toContainText('Enabled');
    await button(page, 'Edit').click();
    await expect(page.getByLabel('Last name')).toBeDisabled();
    await openPerson(page, 'Zoë nurse2');
    await button(card(page, 'LDAP'), 'Reset password').click();
    await checkCaller(page);
    await button(dialog(page), 'Reset password').click();
    await button(page, 'Done').click();

    await useMenu(page, new RegExp(`^${owner.fullName}$`), 'Sign out');
    await signIn(page, { userName: 'nurse0', password: wardPassword });
    await goTo(page, 'My account');
    await expect(heading(page)).toHaveText('Zoë nurse0');
    await expect(button(page, 'Change password')).toBeHidden();
  } finally {
    await slapd.stop();
  }
});
