import { roleIds } from '#contract/people/roles';
import { users } from '#contract/people/users';
import {
  button,
  card,
  checkScreen,
  dialog,
  expect,
  goTo,
  heading,
  test,
} from '#tests/rigs/console.ts';

test('the dashboard and the notifications follow what happens, and lead to it', async ({
  desk,
}) => {
  const page = await desk.openSignedIn();
  await goTo(page, 'Dashboard');
  await expect(page.getByRole('navigation')).toContainText(/harbourMSP code \w{8}Version/);
  await desk.lanyard.json(['sample', '--users', '12', '--audit', '40']);
  await desk.addPerson('Ana Díaz', { uid: '1EA68671', secrets: { pin: '482913' } });
  const { uniqueUserId } = await desk.addPerson('Mei Chen', {
    secrets: { password: 'Quiet-Ward-77' },
  });
  await desk.failSignIn('chen', 10);

  await expect(page.getByRole('link', { name: 'Total users 15' })).toBeVisible();
  await expect(card(page, 'Authentication factors').getByRole('listitem')).toHaveText([
    'Password 2',
    'Badge 1',
    'PIN 1',
  ]);
  await expect(card(page, 'Endpoints by system').getByRole('listitem')).toHaveCount(1);
  await expect(card(page, 'Sign-ins').getByRole('listitem')).toHaveText([
    'Succeeded 37',
    'Refused 14',
  ]);
  await expect(card(page, 'New arrivals in the last 24 hours').getByRole('rowheader')).toHaveCount(
    5,
  );
  await checkScreen(page, 'dashboard');
  await card(page, 'New arrivals in the last 24 hours').scrollIntoViewIfNeeded();
  await checkScreen(page, 'dashboard-lower');
  await page.getByRole('link', { name: '1 person is locked out' }).click();
  await expect(page.getByRole('rowheader')).toHaveText([/Mei Chen/]);

  await button(page, 'Notifications, 2 unread').click();
  await expect(dialog(page).getByRole('listitem').first()).toContainText(
    'Mei Chen (chen) cannot sign in.',
  );
  await checkScreen(page, 'notifications');
  await button(page, 'Mark all as read').click();
  await desk.api(users.giveRole, { uniqueUserIdList: [uniqueUserId], roleId: roleIds.readOnly });
  await expect(dialog(page).getByText('New', { exact: true })).toHaveCount(1);
  await dialog(page).getByRole('link', { name: 'Role changed' }).click();
  await expect(heading(page)).toHaveText('Mei Chen');

  await button(page, 'Help').click();
  await button(page, 'Common jobs and shortcuts').click();
  await expect(card(page, 'Keyboard')).toContainText('Ctrl+K');
  await checkScreen(page, 'help');
  await page.evaluate(() => {
    history.pushState(null, '', `/error/${btoa('type=launch&ErrorCode=109').replaceAll('=', '')}`);
    dispatchEvent(new PopStateEvent('popstate'));
  });
  await expect(page.getByRole('main')).toContainText(
    /request for Harbour General.*Error code109Typelaunch/,
  );
  await checkScreen(page, 'error');
});
