import { expect, test } from 'vitest';
import { policies } from '#contract/access/policies';
import { phones } from '#contract/methods/phones';
import { recovery } from '#contract/methods/recovery';
import { roleIds } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { sessions } from '#contract/sign-in/sessions';
import { rescueOwner } from '#service';
import { addApplication, withPassword } from '#tests/access/applications/rig.ts';
import { enrolApp } from '#tests/rigs/phone.ts';
import { demand } from '#tests/rigs/policy.ts';
import { expectRefusal, failure, minute, password, verification } from '#tests/rigs/service.ts';
import { useWards } from '#tests/rigs/ward.ts';

const rig = useWards();
const newPassword = 'Another-Lantern-77';
const withCode = async (ward, factor, code) =>
  ward.answer(await ward.signIn(ward.nurse.userName), factor, code);

test('a temporary code lasts an hour, gives way to a newer one, and is in no log', async () => {
  const ward = await rig.newWard();
  await demand(ward.call, { second: ['hardwareToken'] });
  const issue = () =>
    ward.owner(recovery.issueTemporaryCode, { uniqueUserId: ward.uniqueUserId, verification });
  const [older, { code, expiresAt }] = [await issue(), await issue()];
  expect(Date.parse(expiresAt) - rig.clock.now).toBe(60 * minute);
  await expectRefusal(withCode(ward, 'temporaryCode', older.code), 'wrongAnswer');
  await expectRefusal(
    rig.anyone(sessions.answer, { ...ward.who, factor: 'temporaryCode', answer: code }),
    'factorNotExpected',
  );
  expect(JSON.stringify(await ward.log())).not.toContain(code);
  rig.clock.now += 60 * minute;
  await expectRefusal(withCode(ward, 'temporaryCode', code), 'factorNotEnrolled');
});

test('it is never for oneself, a higher role or an unchecked caller, and a key cannot issue one', async () => {
  const ward = await rig.newWard();
  const worker = await ward.addPerson({ roleId: roleIds.helpDesk, secrets: { password } });
  const desk = await ward.lastingSession(worker.userName);
  const issue = (call, uniqueUserId) =>
    call(recovery.issueTemporaryCode, { uniqueUserId, verification });
  await expectRefusal(issue(desk, worker.uniqueUserId), 'ownAccount');
  await expectRefusal(issue(desk, ward.ownerId), 'accountAboveYours');
  await expectRefusal(
    desk(recovery.issueTemporaryCode, { uniqueUserId: ward.uniqueUserId }),
    'verificationNeeded',
  );
  await expectRefusal(issue(ward.call, ward.uniqueUserId), 'personNeeded');
  rig.clock.now += 6 * minute;
  await expectRefusal(issue(desk, ward.uniqueUserId), 'freshFactorNeeded');
});

test('recovery codes count down, are replaced as a set, and stop when their holder is no owner', async () => {
  const ward = await rig.newWard({ roleId: roleIds.owner });
  const session = await ward.nurseSession();
  await enrolApp(rig, await session(phones.startOwnEnrolment));
  const [older, { codes }] = [
    await session(recovery.createCodes),
    await session(recovery.createCodes),
  ];
  await demand(ward.call, { second: ['totp'] });

  await expectRefusal(withCode(ward, 'recoveryCode', older.codes[0]), 'wrongAnswer');
  await withCode(ward, 'recoveryCode', codes[0].toLowerCase());
  expect(await session(recovery.codesLeft)).toEqual({ left: 9 });

  await demand(ward.call);
  await ward.call(users.edit, { uniqueUserId: ward.uniqueUserId, roleId: roleIds.user });
  await demand(ward.call, { second: ['totp'] });
  await expectRefusal(withCode(ward, 'recoveryCode', codes[1]), 'factorNotEnrolled');
});

test('a rescue lets a locked owner past the policy for an hour, at the console alone, and is logged', async () => {
  const ward = await rig.newWard({ roleId: roleIds.owner });
  const { userName } = ward.nurse;
  const { verify } = await addApplication(rig, ward);
  await ward.call(policies.saveRule, {
    name: 'Nobody',
    action: 'deny',
    exceptUserIds: [ward.ownerId],
  });
  for (let tries = 0; tries < 10; tries += 1) await failure(ward.signIn(userName, 'wrong'));

  const { temporaryPassword } = await rescueOwner(rig.runtime, ward.caller, userName);
  const { flowId } = await ward.signIn(userName, temporaryPassword);
  expect(await rig.anyone(sessions.choosePassword, { flowId, newPassword })).toMatchObject({
    state: 'signedIn',
  });
  await expectRefusal(verify(withPassword(ward.nurse, newPassword)), 'policyDenied');
  expect(await ward.log({ event: 'ownerRescued' })).toMatchObject([
    { outcome: 'success', subjectId: ward.uniqueUserId },
  ]);
  rig.clock.now += 60 * minute;
  await expectRefusal(ward.signIn(userName, newPassword), 'policyDenied');
});

test('only an owner is rescued', async () => {
  const ward = await rig.newWard();
  await expectRefusal(rescueOwner(rig.runtime, ward.caller, ward.nurse.userName), 'notAnOwner');
  await expectRefusal(rescueOwner(rig.runtime, ward.caller, 'nobody'), 'userNotFound');
});
