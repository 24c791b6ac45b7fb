import { expect, test } from 'vitest';
import { notifications } from '#contract/people/notifications';
import { roleIds } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { minute, password, pin, selected, useService } from '#tests/rigs/service.ts';

const rig = useService();
const kindsOf = async (session) => (await session(notifications.list)).rows.map(({ kind }) => kind);

test('people hear of what their role can act on and of their own account, and not of what they did', async () => {
  const company = await rig.newCompany();
  rig.clock.now += minute;
  await company.addPerson({ userName: 'desk', roleId: roleIds.helpDesk, secrets: { password } });
  await company.addPerson({ userName: 'nurse', secrets: { password, pin } });
  const [owner, desk, nurse] = await Promise.all(['owner', 'desk', 'nurse'].map(company.session));
  const person = await company.addPerson({ userName: '<b>x</b>' });
  await owner(users.setLock, { ...selected(person), status: 2, reason: 'Review' });
  await company.call(users.giveRole, { ...selected(person), roleId: roleIds.readOnly });

  expect(await kindsOf(owner)).toEqual(['roleGiven', 'apiKeyCreated']);
  expect(await kindsOf(nurse)).toEqual(['yourSignInChanged']);
  expect((await desk(notifications.list)).rows[0]).toMatchObject({
    notificationHeadline: 'Account locked',
    notificationContent: 'Zoë Okafor (<b>x</b>) cannot sign in.',
    link: `/dashboard/users/${person.uniqueUserId}`,
  });
});

test('marking as read is for one person, and leaves later news unread', async () => {
  const company = await rig.newCompany();
  await company.addPerson({ userName: 'second', roleId: roleIds.owner, secrets: { password } });
  const [first, second] = [await company.session(), await company.session('second')];
  const unread = async (session) => (await session(notifications.list)).unread;
  const before = await unread(second);

  await first(notifications.markRead, { uniqueNotificationId: 1_000_000 });
  expect([await unread(first), await unread(second)]).toEqual([0, before]);
  await company.keyFor(roleIds.readOnly);
  expect(await unread(first)).toBe(1);
});
