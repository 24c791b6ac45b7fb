import { expect, test } from 'vitest';
import { phones, verificationStatuses } from '#contract/methods/phones';
import { roleIds } from '#contract/people/roles';
import { alerts } from '#contract/sign-in/alerts';
import { factors } from '#contract/sign-in/factors';
import { enrolPage } from '#tests/rigs/phone.ts';
import { demand } from '#tests/rigs/policy.ts';
import { expectRefusal, minute, outcomes, password } from '#tests/rigs/service.ts';
import { useWards } from '#tests/rigs/ward.ts';

const rig = useWards();

async function pushed(factor = 'push') {
  const ward = await rig.newWard();
  const phone = await enrolPage(rig, await ward.startEnrolment());
  await demand(ward.call, { second: [factor] });
  const flow = await ward.signIn(ward.nurse.userName);
  const prompt = await ward.prompt(flow, factor);
  const { promptId } = prompt;
  return {
    ward,
    phone,
    flow,
    prompt,
    finish: (inFlow = flow) => ward.answer(inFlow, factor, promptId),
    state: async () => (await rig.anyone(factors.promptState, { promptId })).state,
  };
}

test('a push waits 78 s, and asking after it is not a failed attempt', async () => {
  const { ward, phone, prompt, finish, state } = await pushed();
  expect(prompt.expiresIn).toBe(78);
  rig.clock.now += 77_000;
  const [push] = await phone.waiting();
  expect(push).toMatchObject({ purpose: 'signIn', address: '127.0.0.1', expiresIn: 1 });
  await expectRefusal(finish(), 'stillWaiting');
  expect(await ward.log({ event: 'signIn', outcome: 'failure' })).toEqual([]);

  rig.clock.now += 1000;
  const late = phone.signedAnswer({ pushId: push.pushId, answer: 'approve' });
  await expectRefusal(rig.anyone(phones.answerPush, late), 'promptExpired');
  await expectRefusal(finish(), 'promptExpired');
  expect(await state()).toBe('expired');
});

test('an approval fits only the sign-in that asked, and is taken once when 20 race', async () => {
  const { ward, phone, finish } = await pushed();
  const [{ pushId }] = await phone.waiting();
  const approval = phone.signedAnswer({ pushId, answer: 'approve' });
  const results = await outcomes(
    Array.from({ length: 20 }, () => rig.anyone(phones.answerPush, approval)),
  );
  expect(results).toEqual(['ok', ...Array(19).fill('promptExpired')]);
  await expectRefusal(finish(await ward.signIn(ward.nurse.userName)), 'promptExpired');
  expect(await finish()).toMatchObject({ state: 'signedIn' });
});

test("only the phone's own key answers, for exactly what it signed", async () => {
  const { phone, state } = await pushed();
  const stranger = await enrolPage(rig, await (await rig.newWard()).startEnrolment());
  const [{ pushId }] = await phone.waiting();
  const theirs = stranger.signedAnswer({ pushId, answer: 'approve' });
  const altered = { ...phone.signedAnswer({ pushId, answer: 'deny' }), answer: 'approve' };

  await expectRefusal(rig.anyone(phones.answerPush, theirs), 'promptExpired');
  for (const answer of [{ ...theirs, phoneId: phone.phoneId }, altered])
    await expectRefusal(rig.anyone(phones.answerPush, answer), 'phoneSignatureInvalid');
  await expectRefusal(phone.waiting(rig.clock.now - 6 * minute), 'phoneClockWrong');
  expect(await state()).toBe('waiting');
});

test('the phone is never told the number of a visual push, and has one try at it', async () => {
  const { phone, prompt, finish } = await pushed('visualPush');
  const { promptId, number } = prompt;
  expect(await rig.anyone(phones.visualPushNumber, { promptId })).toEqual({ number });
  const [push] = await phone.waiting();
  expect(push.needsNumber).toBe(true);
  expect(Object.values(push)).not.toContain(number);
  expect(Object.values(push)).not.toContain(promptId);

  await expectRefusal(phone.answer('approve', '0'), 'wrongNumber');
  expect(await phone.waiting()).toEqual([]);
  await expectRefusal(finish(), 'promptDenied');
});

test('a plain push cannot stand in where the policy demands the number', async () => {
  const { ward, flow } = await pushed('visualPush');
  await expectRefusal(ward.prompt(flow, 'push'), 'factorNotExpected');
});

test('five unanswered pushes stop any more for ten minutes', async () => {
  const { ward, phone, flow } = await pushed();
  const results = await outcomes(Array.from({ length: 20 }, () => ward.prompt(flow, 'push')));
  expect(results).toEqual([...Array(4).fill('ok'), ...Array(16).fill('tooManyPrompts')]);
  expect(await phone.waiting()).toHaveLength(1);

  rig.clock.now += 10 * minute;
  await ward.prompt(await ward.signIn(ward.nurse.userName), 'push');
  expect(await phone.waiting()).toHaveLength(1);
});

test('"this was not me" ends the sign-in and raises an alert, which is closed with a note', async () => {
  const { ward, phone, finish } = await pushed();
  await phone.answer('fraud');
  await expectRefusal(finish(), 'flowExpired');
  const { rows } = await ward.call(alerts.list);
  expect(rows).toMatchObject([
    { kind: 'fraud', address: '127.0.0.1', user: { userName: ward.nurse.userName } },
  ]);

  const resolution = { alertId: rows[0].alertId, note: 'Password reset' };
  await ward.owner(alerts.resolve, resolution);
  await expectRefusal(ward.owner(alerts.resolve, resolution), 'alertNotFound');
  expect((await ward.call(alerts.list, { state: 'resolved' })).rows).toMatchObject([
    { resolution: { by: 'Grace Okoro (owner)', note: 'Password reset' } },
  ]);
});

test('nobody closes an alert about their own account', async () => {
  const ward = await rig.newWard({ roleId: roleIds.helpDesk });
  const session = await ward.nurseSession();
  const phone = await enrolPage(rig, await ward.startEnrolment());
  await ward.owner(phones.verifyCaller, { uniqueUserId: ward.uniqueUserId });
  await phone.answer('fraud');
  const [{ alertId }] = (await session(alerts.list)).rows;
  await expectRefusal(session(alerts.resolve, { alertId, note: 'Nothing' }), 'ownAccount');
});

test('a caller who approves a push is verified for that worker alone, for ten minutes', async () => {
  const ward = await rig.newWard();
  const { uniqueUserId } = ward;
  const worker = await ward.addPerson({
    firstName: 'Hassan',
    roleId: roleIds.helpDesk,
    secrets: { password },
  });
  const desk = await ward.session(worker.userName);
  const reset = (call) =>
    call(factors.resetPassword, {
      uniqueUserId,
      verification: { method: 'push', ticket: 'INC-7' },
    });
  await expectRefusal(desk(phones.verifyCaller, { uniqueUserId }), 'noPushPhone');

  const phone = await enrolPage(rig, await ward.startEnrolment());
  const { number } = await desk(phones.verifyCaller, { uniqueUserId });
  expect(await phone.waiting()).toMatchObject([
    { purpose: 'callerCheck', askedBy: expect.stringContaining(worker.fullName) },
  ]);
  await expectRefusal(reset(desk), 'invalidInput');
  await phone.answer('approve', number);
  expect((await desk(phones.list, { uniqueUserId })).verificationStatus).toBe(
    verificationStatuses.authenticationApproved,
  );

  await expectRefusal(reset(ward.owner), 'invalidInput');
  expect(await reset(desk)).toHaveProperty('temporaryPassword');
  rig.clock.now += 10 * minute;
  await expectRefusal(reset(await ward.session(worker.userName)), 'invalidInput');
});
