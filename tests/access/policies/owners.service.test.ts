import { expect, test } from 'vitest';
import { policies } from '#contract/access/policies';
import { phones } from '#contract/methods/phones';
import { groups } from '#contract/people/groups';
import { roleIds } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { sessions } from '#contract/sign-in/sessions';
import { dashboard } from '#contract/support/dashboard';
import { enrolApp } from '#tests/rigs/phone.ts';
import { expectRefusal, password, pin, useService, verification } from '#tests/rigs/service.ts';
import { companyWithNurse } from './rig.ts';

const rig = useService({ trustedProxies: ['127.0.0.1'] });
const setUp = async () => companyWithNurse(await rig.newCompany());
const expectLockOut = (calling) => expectRefusal(calling, 'ownersLockedOut');

test('no rule, order, workflow, network, deletion or switch can lock out every owner', async () => {
  const { call, rule, network, demanding, signIn, log } = await setUp();
  await expectLockOut(rule('Nobody'));
  expect((await log())[0]).toMatchObject({
    event: 'ruleSaved',
    reason: 'ownersLockedOut',
    subjectName: 'Nobody',
  });
  await expectLockOut(rule('No console', { browsers: ['console'], systems: ['linux'] }));
  await expectLockOut(rule('Not held', await demanding('App', ['totp'])));
  await expectLockOut(rule('Not at the console', await demanding('Code alone', [], ['totp'])));
  await expectLockOut(call(policies.demandOfAdministrators, { isDemanded: true }));

  const networkId = await network('Desk', { addressTypes: ['loopback'] });
  const { action, workflowId } = await demanding('Desk', []);
  const { ruleId } = await rule('Desk', { networkIds: [networkId], action, workflowId });
  await rule('Nobody else');
  await expectLockOut(call(policies.moveRule, { ruleId, position: 2 }));
  await expectLockOut(call(policies.deleteRule, { ruleId }));
  await expectLockOut(network('Desk', { networkId, ranges: ['10.0.0.0/8'] }));
  await expectLockOut(
    call(policies.saveWorkflow, { workflowId, name: 'Desk', first: ['passkey'] }),
  );
  expect((await signIn('owner')).state).toBe('signedIn');
});

test('one owner who can come in is enough, if they are active and have a password', async () => {
  const { rule, addPerson, setSecrets, deactivate } = await setUp();
  const [second, gone] = [
    await addPerson({ roleId: roleIds.owner }),
    await addPerson({ roleId: roleIds.owner, secrets: { password } }),
  ];
  await deactivate(gone);
  const exceptUserIds = [second.uniqueUserId, gone.uniqueUserId];
  await expectLockOut(rule('Nobody', { exceptUserIds }));
  await setSecrets(second, { password });
  expect((await rule('Nobody', { exceptUserIds })).position).toBe(1);
});

test('from where no owner can sign in anyway, the place of their last sign-in is kept open', async () => {
  const { rule, network, signIn, keyFor } = await setUp();
  await signIn('owner');
  await rule('Desk only', {
    networkIds: [await network('Desk', { ranges: ['127.0.0.1'] })],
    isOutside: true,
  });
  const remote = rig.from('203.0.113.9', await keyFor(roleIds.owner));
  await remote(policies.saveRule, { name: 'No phones', systems: ['ios'], action: 'deny' });
  await expectLockOut(remote(policies.saveRule, { name: 'Nobody', action: 'deny' }));
});

test('the switch demands a second factor of administrators at the embedded console too', async () => {
  const { call, nurse, ownerId, rule, demanding, addPerson, signIn, trial, log } = await setUp();
  const helper = await addPerson({
    userName: 'helper',
    roleId: roleIds.helpDesk,
    secrets: { password, pin },
  });
  const unprotected = async () =>
    (await call(policies.administrators)).rows.map(({ userName }) => userName);
  expect(await unprotected()).toEqual(['owner', 'helper']);
  const code = await enrolApp(
    rig,
    await call(phones.startEnrolment, { uniqueUserId: ownerId, verification }),
  );
  expect(await unprotected()).toEqual(['helper']);
  expect((await call(dashboard.attention)).rows).toContainEqual(
    expect.objectContaining({ kind: 'unprotectedAdministrators', count: 1 }),
  );

  await call(policies.demandOfAdministrators, { isDemanded: true });
  expect((await log())[0].changes).toEqual({
    secondFactorDemanded: { before: false, after: true },
  });
  await rule('A PIN will do', {
    exceptUserIds: [nurse.uniqueUserId],
    ...(await demanding('PIN', ['pin'])),
  });
  expect((await signIn(nurse.userName)).state).toBe('signedIn');
  expect((await signIn('helper')).state).toBe('enrolmentNeeded');
  expect(await trial({ uniqueUserId: helper.uniqueUserId })).toMatchObject({
    outcome: 'mustEnrol',
    isRaised: true,
  });
  const { flowId } = await signIn('owner');
  expect(
    (await rig.anyone(sessions.answer, { flowId, factor: 'totp', answer: code() })).state,
  ).toBe('signedIn');
  expect((await log())[0].detail.decidedBy).toBe(
    'Global policy: A PIN will do + Second factor for administrators',
  );
});

test('nor can a change to the one owner who can come in', async () => {
  const { addPerson, call, deactivate, ownerId, signIn } = await rig.newCompany();
  const owner = { uniqueUserId: ownerId };
  const { uniqueUserId } = await addPerson({ roleId: roleIds.owner, secrets: { password } });
  const { groupId } = await call(groups.add, {
    groupName: 'Suspended',
    uniqueUserIdList: [uniqueUserId],
  });
  await call(policies.saveRule, { name: 'Suspended', groupIds: [groupId], action: 'deny' });

  await expectLockOut(call(groups.addMembers, { groupId, uniqueUserIdList: [ownerId] }));
  await expectLockOut(call(users.edit, { ...owner, roleId: roleIds.user }));
  await expectLockOut(
    call(users.setLock, { uniqueUserIdList: [ownerId], status: 2, reason: 'Review' }),
  );
  await expectLockOut(deactivate(owner));
  expect((await signIn('owner')).state).toBe('signedIn');
});
