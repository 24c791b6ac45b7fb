import { URI } from 'otpauth';
import { expect, test } from 'vitest';
import { mailedLinks } from '#contract/methods/mailed-links';
import { phones, verificationStatuses } from '#contract/methods/phones';
import { roleIds } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { companies } from '#contract/platform/companies';
import { factors } from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import { appCode, enrolApp, enrolPage, registerPage } from '#tests/rigs/phone.ts';
import { demand } from '#tests/rigs/policy.ts';
import {
  expectRefusal,
  failure,
  minute,
  outcomes,
  useService,
  verification,
} from '#tests/rigs/service.ts';
import { codeIn, publicUrl, useWards } from '#tests/rigs/ward.ts';

const rig = useWards();
const embedded = useService();

const stateOf = async ({ codeId }) => (await rig.anyone(phones.check, { codeId })).state;
const listOf = ({ call, uniqueUserId }) => call(phones.list, { uniqueUserId });
const statusOf = async (ward) => {
  const { verificationStatus } = await listOf(ward);
  return Object.keys(verificationStatuses).find(
    (name) => verificationStatuses[name] === verificationStatus,
  );
};

test('an app counts once it has given a live code, and the person is told', async () => {
  const ward = await rig.newWard();
  expect(await statusOf(ward)).toBe('mobileNotVerified');
  const enrolment = await ward.startEnrolment();
  const { codeId, appLink, appKey } = enrolment;
  expect(URI.parse(appLink)).toMatchObject({
    issuer: 'Harbour General',
    label: ward.nurse.userName,
    secret: { base32: appKey },
  });

  const { fields } = await failure(
    rig.anyone(phones.confirmApp, { codeId, otp: appCode(appKey, rig.clock.now - 2 * minute) }),
  );
  expect(fields).toHaveProperty('otp');
  expect([await stateOf(enrolment), await statusOf(ward)]).toEqual([
    'waiting',
    'verificationPending',
  ]);

  await enrolApp(rig, enrolment);
  expect([await stateOf(enrolment), await statusOf(ward)]).toEqual(['done', 'verified']);
  await ward.nextMail(/authenticator app/i);
  expect(JSON.stringify([await ward.log(), await listOf(ward)])).not.toContain(appKey);
});

test("an app's code may be a step early or late, has spaces forgiven, and never works twice", async () => {
  const ward = await rig.newWard();
  const code = await enrolApp(rig, await ward.startEnrolment());
  await demand(ward.call, { second: ['totp'] });
  const signIn = async (answer) =>
    ward.answer(await ward.signIn(ward.nurse.userName), 'totp', answer);

  await expectRefusal(signIn(code(-1)), 'codeUsed');
  await expectRefusal(signIn(code(2)), 'wrongAnswer');
  expect(await signIn(code(1).replace(/^.../, '$& '))).toMatchObject({ state: 'signedIn' });
  await expectRefusal(signIn(code(0)), 'codeUsed');
});

test('guesses at a code lock the account, though the right password comes between them', async () => {
  const ward = await rig.newWard();
  const code = await enrolApp(rig, await ward.startEnrolment());
  await demand(ward.call, { second: ['totp'] });
  const waiting = await ward.signIn(ward.nurse.userName);
  for (let tries = 0; tries < 10; tries += 1)
    await failure(ward.answer(await ward.signIn(ward.nurse.userName), 'totp', code(5)));
  await expectRefusal(ward.answer(waiting, 'totp', code()), 'accountLocked');
});

test('a reset link does not lift a pause that wrong codes caused', async () => {
  const ward = await rig.newWard();
  await ward.proveEmail();
  const appCode = await enrolApp(rig, await ward.startEnrolment());
  const give = async (secret, answer) =>
    ward.answer(await ward.signIn(ward.nurse.userName, secret), 'totp', answer);
  for (let tries = 0; tries < 10; tries += 1)
    await expectRefusal(give(undefined, '1'), 'wrongAnswer');

  await rig.anyone(mailedLinks.forgot, ward.who);
  const [code, newPassword] = [codeIn(await ward.nextMail(/resetpassword/)), 'Another-Lantern-77'];
  await rig.anyone(mailedLinks.resetPassword, { code, newPassword });
  await expectRefusal(give(newPassword, appCode()), 'accountLocked');
  rig.clock.now += 15 * minute;
  expect(await give(newPassword, appCode())).toMatchObject({ state: 'signedIn' });
});

test("an administrator cannot remove their own last way in from the desk's side either", async () => {
  const { call, owner, ownerId: uniqueUserId } = await rig.newWard();
  await enrolApp(rig, await owner(phones.startOwnEnrolment));
  await demand(call, { second: ['totp'] });
  const [{ phoneId }] = (await owner(phones.mine)).rows;
  await expectRefusal(owner(phones.remove, { uniqueUserId, phoneId }), 'lastFactor');
  await expectRefusal(owner(factors.remove, { uniqueUserId, factor: 'totp' }), 'lastFactor');
});

test('a QR code enrols one phone, even when 20 race', async () => {
  const ward = await rig.newWard();
  const { codeId, appKey } = await ward.startEnrolment();
  const otp = appCode(appKey, rig.clock.now);
  const results = await outcomes(
    Array.from({ length: 20 }, () => rig.anyone(phones.confirmApp, { codeId, otp })),
  );
  expect(results).toEqual([...Array(19).fill('enrolmentExpired'), 'ok']);
  expect((await listOf(ward)).rows).toHaveLength(1);
});

test.each([
  ['after ten minutes', () => (rig.clock.now += 10 * minute)],
  ['when it is cancelled', (_, { codeId }) => rig.anyone(phones.cancel, { codeId })],
  ['when another begins', (ward) => ward.startEnrolment()],
  [
    'when the password is reset',
    ({ call, uniqueUserId }) => call(factors.resetPassword, { uniqueUserId, verification }),
  ],
  ['when the person is deactivated', (ward) => ward.deactivate(ward.nurse)],
])('an enrolment ends %s', async (_, end) => {
  const ward = await rig.newWard();
  const enrolment = await ward.startEnrolment();
  await end(ward, enrolment);
  expect(await stateOf(enrolment)).toBe('expired');
  await expectRefusal(enrolApp(rig, enrolment), 'enrolmentExpired');
});

test('the phone page counts once it has approved its first push, and not if it denies it', async () => {
  const ward = await rig.newWard();
  const denied = await ward.startEnrolment();
  await rig.anyone(phones.open, { codeId: denied.codeId.toLowerCase() });
  expect(await stateOf(denied)).toBe('scanned');
  const phone = await registerPage(rig, denied);
  expect([await stateOf(denied), (await listOf(ward)).rows]).toEqual(['confirming', []]);
  await phone.answer('deny');
  expect([await stateOf(denied), await statusOf(ward)]).toEqual(['failed', 'verificationFailed']);
  await expectRefusal(phone.waiting(), 'phoneRemoved');

  await enrolPage(rig, await ward.startEnrolment());
  expect((await listOf(ward)).rows).toMatchObject([{ kind: 'page', platform: 'android' }]);
});

test('a key that is not P-256 is refused', async () => {
  const { codeId } = await (await rig.newWard()).startEnrolment();
  const { fields } = await failure(
    rig.anyone(phones.register, { codeId, publicKey: 'AAAA', platform: 'ios' }),
  );
  expect(fields).toHaveProperty('publicKey');
});

test('a sent code comes with the link, can be sent again after 60 s, and proves the number', async () => {
  const ward = await rig.newWard();
  const { codeId, pageLink } = await ward.startEnrolment();
  const mobile = '+13125550177';
  const send = () => rig.anyone(phones.sendCode, { codeId, mobile: '(312) 555-0177' });
  expect(await send()).toEqual({ resendIn: 60 });
  const first = await rig.mail.next(mobile);
  expect([first.link, pageLink]).toEqual(Array(2).fill(`${publicUrl}/phone#${codeId}`));
  await expectRefusal(send(), 'resendTooSoon');

  rig.clock.now += minute;
  await send();
  const { code } = await rig.mail.next(mobile);
  await expectRefusal(rig.anyone(phones.validateCode, { codeId, otp: `${code}0` }), 'wrongAnswer');
  await rig.anyone(phones.validateCode, { codeId, otp: code });
  expect(await listOf(ward)).toMatchObject({ isMobileProven: true, rows: [] });
  expect(await ward.call(users.get, { uniqueUserId: ward.uniqueUserId })).toMatchObject({ mobile });

  await ward.call(phones.setNumber, {
    uniqueUserId: ward.uniqueUserId,
    mobile: '+13125550178',
    verification,
  });
  expect(await listOf(ward)).toMatchObject({ isMobileProven: false });
});

test('the link can go by mail', async () => {
  const ward = await rig.newWard();
  const { codeId, pageLink } = await ward.startEnrolment();
  await rig.anyone(phones.mailLink, { codeId });
  expect((await ward.nextMail(/phone#/)).link).toBe(pageLink);
});

test('a service that no phone can reach says so, and still enrols an app', async () => {
  const company = await embedded.newCompany();
  const { uniqueUserId } = await company.addPerson({ email: 'zoe@harbour.example' });
  const enrolment = await company.call(phones.startEnrolment, { uniqueUserId });
  expect(enrolment).toMatchObject({
    canPhoneReach: false,
    canText: false,
    canCall: false,
    canMail: false,
  });
  await enrolApp(embedded, enrolment);
  expect((await listOf({ ...company, uniqueUserId })).rows).toMatchObject([{ kind: 'app' }]);
});

test('the desk must say how it knows the caller, and cannot enrol a phone for an owner', async () => {
  const { as, uniqueUserId, ownerId } = await rig.newWard();
  const desk = await as(roleIds.helpDesk);
  for (const operation of [phones.startEnrolment, phones.replaceLost]) {
    await expectRefusal(desk(operation, { uniqueUserId }), 'verificationNeeded');
    await expectRefusal(
      desk(operation, { uniqueUserId: ownerId, verification }),
      'accountAboveYours',
    );
  }
});

test('a lost phone loses all that was on it, ends the sessions, and starts the next enrolment', async () => {
  const ward = await rig.newWard();
  const session = await ward.nurseSession();
  await ward.proveMobile();
  await enrolApp(rig, await ward.startEnrolment());
  const phone = await enrolPage(rig, await ward.startEnrolment());

  const next = await ward.call(phones.replaceLost, {
    uniqueUserId: ward.uniqueUserId,
    verification,
  });
  expect(await listOf(ward)).toMatchObject({ rows: [], isMobileProven: false });
  await expectRefusal(phone.waiting(), 'phoneRemoved');
  await expectRefusal(session(sessions.operator), 'unauthorized');
  expect(await ward.log({ event: 'phoneLost' })).toMatchObject([
    { detail: { ticket: verification.ticket, sessions: 1 } },
  ]);
  await enrolApp(rig, next);
  expect(await statusOf(ward)).toBe('verified');
});

test('a person looks after their own phones, but cannot remove their last way in', async () => {
  const ward = await rig.newWard();
  const session = await ward.nurseSession();
  await enrolApp(rig, await session(phones.startOwnEnrolment));
  await enrolApp(rig, await session(phones.startOwnEnrolment));
  await demand(ward.call, { second: ['totp'] });
  const [one, other] = (await session(phones.mine)).rows;

  await expectRefusal(ward.owner(phones.removeOwn, { phoneId: one.phoneId }), 'phoneNotFound');
  await session(phones.removeOwn, { phoneId: one.phoneId });
  await expectRefusal(session(phones.removeOwn, { phoneId: other.phoneId }), 'lastFactor');
  expect((await session(phones.mine)).rows).toEqual([other]);

  await ward.call(companies.saveSettings, { isEnableEnrollment: false });
  await expectRefusal(session(phones.startOwnEnrolment), 'enrolmentDisabled');
});
