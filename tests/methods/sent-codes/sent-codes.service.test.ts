import { expect, test } from 'vitest';
import { messaging } from '#contract/people/messaging';
import { roleIds } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { factors } from '#contract/sign-in/factors';
import { demand } from '#tests/rigs/policy.ts';
import { expectRefusal, minute, verification } from '#tests/rigs/service.ts';
import { useWards } from '#tests/rigs/ward.ts';

const rig = useWards();

async function texted() {
  const ward = await rig.newWard();
  await ward.proveMobile();
  await demand(ward.call, { second: ['sms'] });
  const flow = await ward.signIn(ward.nurse.userName);
  await ward.prompt(flow, 'sms');
  const { code } = await ward.nextText();
  return { ward, flow, code, answer: (typed) => ward.answer(flow, 'sms', typed) };
}

test('a code has six digits, is in no log or report, and fits only its own sign-in', async () => {
  const { ward, flow, code, answer } = await texted();
  expect(code).toMatch(/^\d{6}$/);
  expect(flow.challenges).toEqual([
    { factor: 'sms', input: 'sentCode', hint: `••• ${ward.nurse.mobile.slice(-4)}` },
  ]);
  await expectRefusal(
    ward.answer(await ward.signIn(ward.nurse.userName), 'sms', code),
    'promptExpired',
  );
  expect(await answer(` ${code.slice(0, 3)} ${code.slice(3)}`)).toMatchObject({
    state: 'signedIn',
  });
  const kept = JSON.stringify([await ward.log(), await ward.call(messaging.report)]);
  expect(kept).not.toMatch(new RegExp(`\\b${code}\\b`));
});

test('five wrong tries spend a code', async () => {
  const { code, answer } = await texted();
  for (let tries = 0; tries < 5; tries += 1) await expectRefusal(answer('1'), 'wrongAnswer');
  await expectRefusal(answer(code), 'promptExpired');
});

test('another can be sent after a minute, and takes the place of the first', async () => {
  const { ward, flow, code, answer } = await texted();
  await expectRefusal(ward.prompt(flow, 'sms'), 'resendTooSoon');
  rig.clock.now += minute;
  await ward.prompt(flow, 'sms');
  const second = (await ward.nextText()).code;
  if (second !== code) await expectRefusal(answer(code), 'wrongAnswer');
  expect(await answer(second)).toMatchObject({ state: 'signedIn' });
});

test('a code is of no use once the number has changed', async () => {
  const { ward, code, answer } = await texted();
  await ward.call(users.edit, {
    uniqueUserId: ward.uniqueUserId,
    mobile: '+13125550101',
    verification,
  });
  await expectRefusal(answer(code), 'factorNotEnrolled');
});

test('an address that nobody has proven gets no code', async () => {
  const ward = await rig.newWard();
  await demand(ward.call, { second: ['email', 'sms', 'call'] });
  await expectRefusal(ward.signIn(ward.nurse.userName), 'factorNotEnrolled');
});

test('a factor with no provider is unavailable, and is not offered', async () => {
  const ward = await rig.newWard();
  await ward.proveMobile();
  await ward.owner(messaging.removeProvider, { channel: 'call' });
  await demand(ward.call, { second: ['sms', 'call'] });
  const { rows } = await ward.call(factors.list, { uniqueUserId: ward.uniqueUserId });
  expect(rows.filter(({ isAvailable }) => !isAvailable)).toMatchObject([{ factor: 'call' }]);
  expect((await ward.signIn(ward.nurse.userName)).challenges).toMatchObject([{ factor: 'sms' }]);
});

test('changing a proven address is removing a factor: checked, logged, told to the old one, and for good', async () => {
  const ward = await rig.newWard({ roleId: roleIds.administrator });
  const { call, uniqueUserId } = ward;
  await ward.proveEmail();
  const change = { uniqueUserId, email: 'other@harbour.example' };
  const own = await ward.lastingSession();
  rig.clock.now += 6 * minute;
  await expectRefusal(own(users.edit, change), 'freshFactorNeeded');
  await expectRefusal(call(users.edit, change), 'verificationNeeded');

  await call(users.edit, { ...change, verification });
  await ward.nextMail(/removed/);
  expect(await ward.log({ event: 'factorRemoved', outcome: 'success' })).toMatchObject([
    { detail: { factor: 'email' } },
  ]);
  await call(users.edit, { uniqueUserId, email: ward.nurse.email });
  expect((await call(factors.list, { uniqueUserId })).rows).toContainEqual(
    expect.objectContaining({ factor: 'email', enrolled: false }),
  );
});
