import { describe, expect, test } from 'vitest';
import { badges } from '#contract/methods/badges';
import { apiKeys } from '#contract/people/api-keys';
import { groups } from '#contract/people/groups';
import { roleIds } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { factors } from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import { dashboard } from '#contract/support/dashboard';
import { compose } from '#service/compose';
import { runScheduledTasks } from '#service/platform/core';
import { clientFor } from '#tests/rigs/command.ts';
import {
  day,
  expectRefusal,
  failure,
  minute,
  outcomes,
  password,
  pin,
  selected,
  useService,
  verification,
} from '#tests/rigs/service.ts';

const rig = useService();
const uid = '1EA68671';

async function withNurse(fields) {
  const company = await rig.newCompany();
  const nurse = await company.addPerson({
    userName: 'zokafor',
    secrets: { password, pin },
    uid,
    ...fields,
  });
  const { uniqueUserId } = nurse;
  return {
    company,
    nurse,
    act: (operation, input) => company.call(operation, { ...selected(nurse), ...input }),
    reload: () => company.call(users.get, { uniqueUserId }),
    held: async () =>
      (await company.call(factors.list, { uniqueUserId })).rows
        .filter(({ enrolled }) => enrolled)
        .map(({ factor }) => factor),
  };
}

describe('aliases', () => {
  test('one signs in and is found, and shares one space of names with user names', async () => {
    const { company, nurse } = await withNurse({ aliases: ['Zoe.O'] });
    expect((await company.signIn('zoe.o')).state).toBe('signedIn');
    expect((await company.call(users.list, { search: 'zoe.o' })).total).toBe(1);
    await expectRefusal(company.addPerson({ userName: 'ZOE.O' }), 'userNameTaken');
    expect((await failure(company.addPerson({ aliases: ['zokafor'] }))).fields).toHaveProperty(
      'aliases',
    );
    await expectRefusal(company.addPerson({ aliases: ['twice', 'TWICE'] }), 'invalidInput');

    const check = async (input) =>
      (await company.call(users.checkName, { userName: 'zoe.o', ...input })).isAvailable;
    expect([await check(), await check({ uniqueUserId: nurse.uniqueUserId })]).toEqual([
      false,
      true,
    ]);
    await company.call(users.edit, { uniqueUserId: nurse.uniqueUserId, aliases: [] });
    expect(await check()).toBe(true);
    await expectRefusal(company.signIn('zoe.o'), 'signInFailed');
  });
});

describe('deactivating and locking', () => {
  test('an inactive person is signed out for good, and gets in again once activated', async () => {
    const { company, act } = await withNurse();
    const session = await company.session('zokafor');
    expect(await act(users.setStatus, { status: 0 })).toEqual({ changed: 1 });
    expect(await act(users.setStatus, { status: 0 })).toEqual({ changed: 0 });
    await expectRefusal(company.signIn('zokafor'), 'accountInactive');
    await act(users.setStatus, { status: 1 });
    await expectRefusal(session(sessions.operator), 'unauthorized');
    expect((await company.signIn('zokafor')).state).toBe('signedIn');
  });

  test('a lock has a reason and an end, ends sessions, and outlasts a password reset', async () => {
    const { company, nurse, act, reload } = await withNurse();
    const session = await company.session('zokafor');
    await expectRefusal(act(users.setLock, { status: 2 }), 'invalidInput');
    await expectRefusal(
      act(users.setLock, { status: 2, reason: 'Late', until: '2020-01-01T00:00:00Z' }),
      'invalidInput',
    );

    const until = new Date(rig.clock.now + 60 * minute).toISOString();
    await act(users.setLock, { status: 2, reason: 'Under review', until });
    await expectRefusal(session(sessions.operator), 'unauthorized');
    await company.setSecrets(nurse, { password });
    expect(await reload()).toMatchObject({ status: 1, lock: { reason: 'Under review', until } });
    await expectRefusal(company.signIn('zokafor'), 'signInFailed');
    rig.clock.now += 60 * minute;
    expect((await company.signIn('zokafor')).state).toBe('signedIn');
  });

  test('unlocking changes nothing else', async () => {
    const { act, reload } = await withNurse();
    await act(users.setStatus, { status: 0 });
    await act(users.setLock, { status: 2, reason: 'Left' });
    expect((await reload()).lock).toEqual({ reason: 'Left', until: null });
    await act(users.setLock, { status: 0 });
    expect(await reload()).toMatchObject({ status: 0, lock: null });
  });
});

describe('deleting', () => {
  test('a restored person has their password, badge, alias and groups again', async () => {
    const { company, nurse, act, held } = await withNurse({ aliases: ['zoe'] });
    const { groupId } = await company.call(groups.add, { groupName: 'ICU', ...selected(nurse) });
    await act(users.delete);
    await expectRefusal(company.signIn('zokafor'), 'signInFailed');
    await expectRefusal(
      company.call(users.edit, { uniqueUserId: nurse.uniqueUserId, firstName: 'X' }),
      'userDeleted',
    );
    expect((await company.lookUp(uid)).user).toBeNull();
    expect((await company.call(users.list, { search: 'zokafor' })).total).toBe(0);
    expect((await company.call(groups.get, { groupId })).members).toBe(0);

    rig.clock.now += 30 * day - 1;
    await act(users.restore);
    expect((await company.signIn('zoe')).state).toBe('signedIn');
    expect(await held()).toEqual(['password', 'pin', 'badge']);
    expect((await company.call(groups.get, { groupId })).members).toBe(1);
  });

  test('a newcomer with the same name inherits nothing, and stands in the way of a restore', async () => {
    const email = 'zokafor@harbour.example';
    const { company, act } = await withNurse({ email });
    await act(users.delete);
    const { uniqueUserId } = await company.addPerson({ userName: 'zokafor', email });
    await expectRefusal(company.signIn('zokafor'), 'signInFailed');
    expect((await company.call(badges.list, { uniqueUserId })).rows).toEqual([]);
    await expectRefusal(act(users.restore), 'userNameTaken');
  });

  test('someone who was inactive comes back inactive', async () => {
    const { act, reload } = await withNurse();
    await act(users.setStatus, { status: 0 });
    await act(users.delete);
    await act(users.restore);
    expect((await reload()).status).toBe(0);
  });

  test('after 30 days there is no way back, and their details and factors are erased', async () => {
    const { company, nurse, act, reload, held } = await withNurse({ email: 'z@harbour.example' });
    const { groupId } = await company.call(groups.add, { groupName: 'ICU', ...selected(nurse) });
    await act(users.delete);
    await runScheduledTasks(compose(rig.runtime));
    expect((await company.call(users.list, { state: 'deleted' })).total).toBe(1);

    rig.clock.now += 30 * day;
    await expectRefusal(act(users.restore), 'restoreExpired');
    await runScheduledTasks(compose(rig.runtime));
    expect(await reload()).toMatchObject({
      fullName: 'Zoë Okafor',
      email: null,
      restorableUntil: null,
    });
    expect(await held()).toEqual([]);
    expect((await company.call(groups.get, { groupId })).members).toBe(0);
    expect((await company.call(users.list, { state: 'deleted' })).total).toBe(0);
    expect(await company.log({ event: 'userErased' })).toMatchObject([{ actorKind: 'service' }]);
  });

  test('a call can be told to spare administrators', async () => {
    const { act } = await withNurse({ roleId: roleIds.helpDesk });
    await expectRefusal(act(users.delete, { isDeleteAdmin: false }), 'isAdministrator');
  });
});

test('offboarding ends sessions, badges and factors in one call, and frees the badge', async () => {
  const { company, act, reload, held } = await withNurse();
  const session = await company.session('zokafor');
  await act(users.offboard);
  await expectRefusal(session(sessions.operator), 'unauthorized');
  expect([(await reload()).status, await held(), (await company.lookUp(uid)).match]).toEqual([
    0,
    [],
    null,
  ]);
  expect((await company.log()).slice(0, 5).map(({ event }) => event)).toEqual([
    'badgeRemoved',
    'factorRemoved',
    'factorRemoved',
    'userOffboarded',
    'userDeactivated',
  ]);
});

describe.for([
  ['delete', users.delete, {}],
  ['deactivate', users.setStatus, { status: 0 }],
  ['lock', users.setLock, { status: 2, reason: 'No' }],
  ['offboard', users.offboard, {}],
])('%s', ([, operation, input]) => {
  const on = (...ids) => ({ uniqueUserIdList: ids, ...input });

  test('is refused for oneself and for the last owner, and then changes nobody of the selection', async () => {
    const { company, nurse, reload } = await withNurse();
    const both = on(nurse.uniqueUserId, company.ownerId);
    await expectRefusal((await company.session())(operation, both), 'ownAccount');
    await expectRefusal(company.call(operation, both), 'lastOwner');
    await expectRefusal(
      (await company.as(roleIds.userManager))(operation, both),
      'accountAboveYours',
    );
    expect(await reload()).toMatchObject({ status: 1, lock: null });
    expect((await company.log())[0]).toMatchObject({
      reason: 'accountAboveYours',
      subjectId: company.ownerId,
    });
  });

  test('leaves one owner when two owners do it to each other at once', async () => {
    const { company, nurse } = await withNurse({ roleId: roleIds.owner });
    const [first, second] = [await company.session(), await company.session('zokafor')];
    const ends = await outcomes([
      first(operation, on(nurse.uniqueUserId)),
      second(operation, on(company.ownerId)),
    ]);
    expect(ends.filter((end) => end === 'ok')).toHaveLength(1);
    const { rows } = await company.call(users.list, { state: 'active', roleId: roleIds.owner });
    expect(rows.filter(({ lock }) => !lock)).toHaveLength(1);
  });
});

test('each count is the length of the list that it filters, and administrators are listed apart', async () => {
  const { company } = await withNurse();
  const add = (userName, fields) => company.addPerson({ userName, ...fields });
  await company.call(users.setLock, {
    ...selected(await add('locked')),
    status: 2,
    reason: 'Review',
  });
  await company.deactivate(await add('inactive'));
  await company.call(users.delete, selected(await add('deleted', { roleId: roleIds.readOnly })));
  await company.call(users.giveRole, { ...selected(await add('desk')), roleId: roleIds.helpDesk });

  const names = async (list, filter) =>
    (await company.call(list, { sort: 'userName', ...filter })).rows.map(
      ({ userName }) => userName,
    );
  const expected = {
    active: ['desk', 'locked', 'owner', 'zokafor'],
    notEnrolled: ['desk', 'locked', 'owner'],
    locked: ['locked'],
    inactive: ['inactive'],
    deleted: ['deleted'],
  };
  const counts = await company.call(users.counts);
  for (const [state, people] of Object.entries(expected))
    expect([state, await names(users.list, { state }), counts[state]]).toEqual([
      state,
      people,
      people.length,
    ]);
  expect(counts.all).toBe(5);
  expect(await names(users.administrators)).toEqual(['desk', 'owner']);
});

test("a leaver's API keys are pointed out once they are inactive, and revoked when they are offboarded", async () => {
  const { company, act } = await withNurse({ roleId: roleIds.administrator });
  const { key } = await (
    await company.session('zokafor')
  )(apiKeys.create, { name: 'Mine', roleId: roleIds.administrator });
  await act(users.setStatus, { status: 0 });
  expect((await company.call(dashboard.attention)).rows).toContainEqual(
    expect.objectContaining({ kind: 'orphanedKeys', count: 1 }),
  );
  await act(users.offboard);
  await expectRefusal(clientFor(rig.url, key)(users.list), 'credentialMissing');
});

test('an owner who has no password does not count as one who remains', async () => {
  const company = await rig.newCompany();
  await company.addPerson({ roleId: roleIds.owner });
  const uniqueUserId = company.ownerId;
  await expectRefusal(
    company.call(users.edit, { uniqueUserId, roleId: roleIds.user }),
    'lastOwner',
  );
  await expectRefusal(
    company.call(factors.remove, { uniqueUserId, factor: 'password', verification }),
    'lastOwner',
  );
});
