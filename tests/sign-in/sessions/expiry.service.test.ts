import { expect, test } from 'vitest';
import { companies } from '#contract/platform/companies';
import { sessions } from '#contract/sign-in/sessions';
import { enrolApp } from '#tests/rigs/phone.ts';
import { demand } from '#tests/rigs/policy.ts';
import { day, expectRefusal, password, pin } from '#tests/rigs/service.ts';
import { useWards } from '#tests/rigs/ward.ts';

const rig = useWards();

test('an old password must be changed, and only after the second factor', async () => {
  const ward = await rig.newWard();
  const code = await enrolApp(rig, await ward.startEnrolment());
  await demand(ward.call, { second: ['totp'] });
  await ward.call(companies.saveSettings, { passwordExpiryDays: 90 });
  const choose = ({ flowId }, newPassword) =>
    rig.anyone(sessions.choosePassword, { flowId, newPassword });
  rig.clock.now += 89 * day;
  expect(await ward.answer(await ward.signIn(ward.nurse.userName), 'totp', code())).toMatchObject({
    state: 'signedIn',
  });

  rig.clock.now += 2 * day;
  const first = await ward.signIn(ward.nurse.userName);
  await expectRefusal(choose(first, `${password}!`), 'flowExpired');
  const second = await ward.answer(first, 'totp', code());
  expect(second).toMatchObject({ state: 'passwordNeeded', hasExpired: true });
  await expectRefusal(choose(second, password), 'passwordUnchanged');
  expect(await choose(second, `${password}!`)).toMatchObject({ state: 'signedIn' });
});

test('an old PIN must be changed at the next tap', async () => {
  const ward = await rig.newWard({ secrets: { pin }, uid: '1EA68671' });
  const station = await ward.newStation();
  await ward.call(companies.saveSettings, { pinExpiryDays: 30 });
  rig.clock.now += 31 * day;
  const tapped = await station.tap('1EA68671');
  const { state, flowId } = await station.call(sessions.answer, {
    flowId: tapped.flowId,
    factor: 'pin',
    answer: pin,
  });
  expect(state).toBe('pinNeeded');
  await expectRefusal(station.call(sessions.choosePin, { flowId, newPin: pin }), 'pinUnchanged');
  expect(await station.call(sessions.choosePin, { flowId, newPin: '730258' })).toMatchObject({
    state: 'signedIn',
  });
});
