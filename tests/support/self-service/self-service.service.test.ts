import { expect, test } from 'vitest';
import { badgeFromHex, badges } from '#contract/methods/badges';
import { recovery } from '#contract/methods/recovery';
import { roleIds } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { companies } from '#contract/platform/companies';
import { headers, requestFor } from '#contract/platform/core';
import { sessions } from '#contract/sign-in/sessions';
import { selfService } from '#contract/support/self-service';
import { clientFor } from '#tests/rigs/command.ts';
import { enrolApp } from '#tests/rigs/phone.ts';
import { demand } from '#tests/rigs/policy.ts';
import {
  expectRefusal,
  failure,
  minute,
  password,
  pin,
  verification,
} from '#tests/rigs/service.ts';
import { useWards } from '#tests/rigs/ward.ts';

const rig = useWards();

test("a person sees and ends their own sessions, and nobody else's", async () => {
  const ward = await rig.newWard();
  const [here, there] = [await ward.nurseSession(), await ward.nurseSession()];
  const { rows } = await here(selfService.sessions);
  expect(rows.map(({ isCurrent }) => isCurrent).sort()).toEqual([false, true]);
  const { sessionId } = rows.find(({ isCurrent }) => !isCurrent);
  await expectRefusal(ward.owner(selfService.endSessions, { sessionId }), 'sessionNotFound');

  expect(await here(selfService.endSessions)).toEqual({ ended: 1 });
  await expectRefusal(there(sessions.operator), 'unauthorized');
  expect((await here(selfService.sessions)).rows).toMatchObject([{ isCurrent: true }]);
});

test("their history has their failures and pages back, without the desk's notes", async () => {
  const ward = await rig.newWard();
  await failure(ward.signIn(ward.nurse.userName, 'wrong'));
  const session = await ward.nurseSession();
  const first = await session(selfService.activity, { pageSize: 2 });
  expect(first.rows).toMatchObject([
    { event: 'signIn', outcome: 'success', factors: ['password'] },
    { event: 'signIn', outcome: 'failure' },
  ]);
  const rest = await session(selfService.activity, { before: first.next });
  expect(rest).toMatchObject({ rows: [{ event: 'factorSet', address: null }], next: null });
  expect(JSON.stringify(rest)).not.toContain(verification.ticket);
});

test('their own badge needs an approved station, and a refusal does not name another holder', async () => {
  const ward = await rig.newWard();
  const station = await ward.newStation();
  await ward.addPerson({ uid: '1EA68671', lastName: 'Nightingale' });
  const { accessToken } = await ward.signIn(ward.nurse.userName);
  const [afar, atStation] = [
    clientFor(rig.url, accessToken),
    clientFor(rig.url, accessToken, station.sign),
  ];
  await expectRefusal(afar(selfService.enrolBadge, badgeFromHex('5C3E91D7')), 'stationNotApproved');
  const refused = await failure(atStation(selfService.enrolBadge, badgeFromHex('1EA68671')));
  expect(refused.error).toBe('badgeNotYours');
  expect(JSON.stringify(refused)).not.toContain('Nightingale');

  await atStation(selfService.enrolBadge, badgeFromHex('5C3E91D7'));
  expect((await ward.lookUp('5C3E91D7')).user.userName).toBe(ward.nurse.userName);
  const [{ badgeId }] = (await afar(selfService.badges)).rows;
  await expectRefusal(ward.owner(selfService.reportBadgeLost, { badgeId }), 'badgeNotFound');
  await afar(selfService.reportBadgeLost, { badgeId });
  await expectRefusal(station.tap('5C3E91D7'), 'badgeSignInFailed');
});

test('codes to an address can be stopped, unless the policy needs them', async () => {
  const ward = await rig.newWard();
  await ward.proveEmail();
  await ward.proveMobile();
  const { code } = await ward.owner(recovery.issueTemporaryCode, {
    uniqueUserId: ward.uniqueUserId,
    verification,
  });
  const session = ward.sessionAfter(
    await ward.answer(await ward.signIn(ward.nurse.userName), 'temporaryCode', code),
  );
  await demand(ward.call, { second: ['email', 'sms'] });
  await session(selfService.removeAddress, { factor: 'sms' });
  await expectRefusal(session(selfService.removeAddress, { factor: 'email' }), 'lastFactor');
});

test('the two settings close the portal and enrolment to end users, and not to administrators', async () => {
  const ward = await rig.newWard();
  const session = await ward.nurseSession();
  await ward.call(companies.saveSettings, { isEnableEnrollment: false });
  await expectRefusal(session(selfService.setPin, { newPin: pin }), 'enrolmentDisabled');
  await ward.setSecrets(ward.nurse, { pin });
  await (
    await ward.nurseSession()
  )(selfService.setPin, { newPin: '730258' });
  await ward.owner(selfService.setPin, { newPin: pin });

  const earlier = await ward.nurseSession();
  await ward.call(companies.saveSettings, { isUserPortalEnabled: false });
  await expectRefusal(earlier(selfService.removeAddress, { factor: 'sms' }), 'unauthorized');
  await expectRefusal(ward.signIn(ward.nurse.userName), 'portalDisabled');
  expect(await ward.signIn('owner')).toMatchObject({ state: 'signedIn' });
});

test('a browser gets a cookie that no script can read, and that administers nothing', async () => {
  const ward = await rig.newWard({ roleId: roleIds.owner });
  const code = await enrolApp(rig, await ward.startEnrolment());
  const { flowId } = await ward.signInElsewhere(ward.nurse.userName);
  const hosted = { [headers.hosted]: '1' };
  const { method, path, body } = requestFor(sessions.answer, {
    flowId,
    factor: 'totp',
    answer: code(),
  });
  const response = await fetch(rig.url + path, {
    method,
    body,
    headers: { ...hosted, 'content-type': 'application/json' },
  });
  const [cookie, ...attributes] = response.headers.get('set-cookie').split('; ');
  expect(attributes.sort()).toEqual(['HttpOnly', 'Path=/', 'SameSite=Strict', 'Secure']);
  const token = cookie.replace('__Host-lanyard=', '');
  expect(await response.text()).not.toContain(token);

  const page = clientFor(rig.url, undefined, () => ({ cookie, ...hosted }));
  expect((await page(selfService.sessions)).rows).toHaveLength(1);
  await expectRefusal(page(users.list), 'forbidden');
  await expectRefusal(clientFor(rig.url, token)(users.list), 'forbidden');
  await expectRefusal(
    clientFor(rig.url, undefined, () => ({ cookie }))(selfService.sessions),
    'credentialMissing',
  );
});

test("an operator's own badge needs a fresh factor, and both ends of a transfer are told", async () => {
  const ward = await rig.newWard({ uid: '1EA68671' });
  const owner = await ward.lastingSession('owner');
  const transfer = {
    uniqueUserId: ward.ownerId,
    ...badgeFromHex('1EA68671'),
    sourceType: 'Reader',
    transferFrom: ward.nurse.badge.badgeId,
  };
  rig.clock.now += 6 * minute;
  await expectRefusal(owner(badges.enrol, transfer), 'freshFactorNeeded');
  await owner(sessions.confirmIdentity, { factor: 'password', answer: password });
  await owner(badges.enrol, transfer);
  expect((await ward.nextMail(/removed/)).text).toMatch(/badge/i);
  await rig.mail.next('owner@harbour.example', /badge/i);
});
