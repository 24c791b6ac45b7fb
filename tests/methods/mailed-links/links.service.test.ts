import { expect, test } from 'vitest';
import { mailedLinks } from '#contract/methods/mailed-links';
import { phones } from '#contract/methods/phones';
import { users } from '#contract/people/users';
import { factors } from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import { enrolApp } from '#tests/rigs/phone.ts';
import { demand } from '#tests/rigs/policy.ts';
import {
  day,
  expectRefusal,
  failure,
  minute,
  outcomes,
  password,
  pin,
  selected,
  verification,
} from '#tests/rigs/service.ts';
import { codeIn, publicUrl, useWards } from '#tests/rigs/ward.ts';

const rig = useWards();
const newPassword = 'Another-Lantern-77';

async function invited() {
  const ward = await rig.newWard({ secrets: undefined });
  await ward.call(mailedLinks.invite, selected(ward.nurse));
  const mail = await ward.nextMail(/activation/);
  return { ward, mail, code: codeIn(mail) };
}

async function forgotten(factor = 'password') {
  const ward = await rig.newWard({ secrets: { password, pin } });
  await ward.proveEmail();
  await rig.anyone(mailedLinks.forgot, { ...ward.who, factor });
  return { ward, code: codeIn(await ward.nextMail(/\/reset/)) };
}

test('an invitation sets a first password, proves the address and goes on to the phone', async () => {
  const { ward, mail, code } = await invited();
  expect(mail.link).toBe(`${publicUrl}/activation/${code}`);
  expect(await rig.anyone(mailedLinks.inspect, { code })).toMatchObject({
    kind: 'invitation',
    hasExpired: false,
    ...ward.who,
  });
  const { fields } = await failure(
    rig.anyone(mailedLinks.activate, { code, newPassword: 'short' }),
  );
  expect(fields).toHaveProperty('newPassword');

  const { enrolment } = await rig.anyone(mailedLinks.activate, { code, newPassword });
  const appCode = await enrolApp(rig, enrolment);
  const step = await ward.signIn(ward.nurse.userName, newPassword);
  const session = ward.sessionAfter(await ward.answer(step, 'totp', appCode()));
  expect(await session(phones.mine)).toMatchObject({
    isEmailProven: true,
    rows: [{ kind: 'app' }],
  });
  expect(JSON.stringify(await ward.log())).not.toContain(code);
});

test('those with a secret, or with no address, are not invited', async () => {
  const ward = await rig.newWard();
  const [noAddress, newcomer] = [
    await ward.addPerson(),
    await ward.addPerson({ email: 'new@harbour.example' }),
  ];
  await expectRefusal(
    ward.call(mailedLinks.invite, selected(ward.nurse, noAddress)),
    'nobodyToInvite',
  );
  expect(
    await ward.call(mailedLinks.invite, selected(ward.nurse, noAddress, newcomer)),
  ).toMatchObject({
    invited: 1,
    skipped: 2,
  });
});

test('an invitation cannot take over an account that has been set up since', async () => {
  const { ward, code } = await invited();
  await ward.setSecrets(ward.nurse, { pin });
  await expectRefusal(rig.anyone(mailedLinks.activate, { code, newPassword }), 'alreadyActivated');
});

test('an invitation lasts seven days, and can then be renewed once, to the same address', async () => {
  const { ward, code } = await invited();
  await expectRefusal(rig.anyone(mailedLinks.reactivate, { code }), 'linkExpired');
  rig.clock.now += 7 * day;
  await expectRefusal(rig.anyone(mailedLinks.activate, { code, newPassword }), 'linkExpired');
  await rig.anyone(mailedLinks.reactivate, { code });
  await expectRefusal(rig.anyone(mailedLinks.reactivate, { code }), 'linkExpired');
  await rig.anyone(mailedLinks.activate, {
    code: codeIn(await ward.nextMail(/activation/)),
    newPassword,
  });
  expect(await ward.signIn(ward.nurse.userName, newPassword)).toMatchObject({ state: 'signedIn' });
});

test('a reset link works once when 20 race, ends the sessions, and leaves the second factor standing', async () => {
  const { ward, code } = await forgotten();
  const session = await ward.nurseSession();
  await enrolApp(rig, await ward.startEnrolment());
  await demand(ward.call, { second: ['totp'] });

  const results = await outcomes(
    Array.from({ length: 20 }, () => rig.anyone(mailedLinks.resetPassword, { code, newPassword })),
  );
  expect(results).toEqual([...Array(19).fill('linkExpired'), 'ok']);
  await expectRefusal(session(sessions.operator), 'unauthorized');
  await expectRefusal(ward.signIn(ward.nurse.userName), 'signInFailed');
  expect(await ward.signIn(ward.nurse.userName, newPassword)).toMatchObject({
    state: 'factorNeeded',
  });
});

test("a PIN's link resets the PIN, and not the password", async () => {
  const { ward, code } = await forgotten('pin');
  await expectRefusal(rig.anyone(mailedLinks.resetPassword, { code, newPassword }), 'linkExpired');
  await rig.anyone(mailedLinks.resetPin, { code, newPin: '730258' });
  await demand(ward.call, { second: ['pin'] });
  expect(await ward.answer(await ward.signIn(ward.nurse.userName), 'pin', '730258')).toMatchObject({
    state: 'signedIn',
  });
});

test.each([
  ['after 30 minutes', () => (rig.clock.now += 30 * minute)],
  [
    'when the address changes',
    ({ call, uniqueUserId }) =>
      call(users.edit, { uniqueUserId, email: 'other@harbour.example', verification }),
  ],
  [
    'when the desk resets the password',
    ({ call, uniqueUserId }) => call(factors.resetPassword, { uniqueUserId, verification }),
  ],
  [
    'when the desk locks the account',
    ({ call, nurse }) =>
      call(users.setLock, { ...selected(nurse), status: 2, reason: 'Under review' }),
  ],
  [
    'when the desk removes the password',
    ({ call, uniqueUserId }) =>
      call(factors.remove, { uniqueUserId, factor: 'password', verification }),
  ],
  ['when the person is deactivated', (ward) => ward.deactivate(ward.nurse)],
])('a reset link ends %s', async (_, end) => {
  const { ward, code } = await forgotten();
  await end(ward);
  await expectRefusal(rig.anyone(mailedLinks.resetPassword, { code, newPassword }), 'linkExpired');
});

test('asking for a link answers alike for any name, and the log says what came of it', async () => {
  const ward = await rig.newWard();
  for (const userName of ['nobody', ward.nurse.userName])
    expect(await rig.anyone(mailedLinks.forgot, { ...ward.who, userName })).toEqual({});
  const records = await ward.log({ event: 'linkSent' });
  expect(records.map(({ reason }) => reason)).toEqual(['addressNotProven', 'unknownUser']);
});

test('a mailbox cannot be flooded with links', async () => {
  const { ward } = await forgotten();
  for (let count = 0; count < 20; count += 1) await rig.anyone(mailedLinks.forgot, ward.who);
  const sent = await ward.log({ event: 'linkSent', outcome: 'success' });
  expect(sent).toHaveLength(15);
});

test('a company that sends no mail says so at once', async () => {
  const { companyHostName } = await rig.newCompany();
  await expectRefusal(
    rig.anyone(mailedLinks.forgot, { companyHostName, userName: 'owner' }),
    'noResetByMail',
  );
});

test('a proven address can reset the password, so the desk checks the caller before it asks for one', async () => {
  const { call, uniqueUserId } = await rig.newWard();
  await expectRefusal(call(mailedLinks.sendVerification, { uniqueUserId }), 'verificationNeeded');
});

test('an invitation that meets the limit on messages leaves the others sent, and says why', async () => {
  const ward = await rig.newWard({ secrets: undefined });
  const newcomer = await ward.addPerson({ email: 'new@harbour.example' });
  for (let count = 0; count < 15; count += 1)
    await ward.call(mailedLinks.invite, selected(ward.nurse));
  for (const order of [
    [newcomer, ward.nurse],
    [ward.nurse, newcomer],
  ])
    expect(await ward.call(mailedLinks.invite, selected(...order))).toMatchObject({
      ...{ invited: 1, skipped: 0, refused: 1 },
      reason: expect.stringContaining('Try again in 15 min'),
    });
  await expectRefusal(ward.call(mailedLinks.invite, selected(ward.nurse)), 'tooManyMessages');
});
