import { expect, test } from 'vitest';
import { approvals } from '#contract/epcs';
import { hardwareTokens } from '#contract/methods/hardware-tokens';
import { notifications } from '#contract/people/notifications';
import { roleIds } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { factors } from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import { dashboard } from '#contract/support/dashboard';
import { selfService } from '#contract/support/self-service';
import {
  day,
  expectRefusal,
  failure,
  password,
  pin,
  selected,
  useService,
  verification,
} from '#tests/rigs/service.ts';
import { byPassword, idOf, newNumbers, sharedHospital } from './rig.ts';

const rig = useService();
const hospital = sharedHospital(rig);
const note = 'Under review';

async function suspensionOf({ uniqueUserId }) {
  const { suspensions } = await (await hospital()).call(approvals.queue);
  return suspensions.filter((suspension) => suspension.uniqueUserId === uniqueUserId);
}

test('one person suspends at once, another countersigns, and only a whole approval reinstates', async () => {
  const { addActive, signers, check, owner, read, expectLogged, ...site } = await hospital();
  const [doctor, [first, second]] = [await addActive(), signers];
  const { flowId } = await check(doctor, [byPassword]);
  await first.call(approvals.suspend, { ...idOf(doctor), note });
  await expectLogged(
    () => check(doctor, [doctor.token.press()], { flowId }),
    'prescriberSuspended',
  );
  await expectRefusal(first.call(approvals.suspend, { ...idOf(doctor), note }), 'nothingToSuspend');
  expect(await read(doctor)).toMatchObject({ state: 'blocked', suspendedFor: 'byHand' });
  expect(JSON.stringify(await doctor.call(notifications.list))).toContain('signing is suspended');
  expect(JSON.stringify(await owner(dashboard.attention))).toContain('epcsSuspensions');

  const [{ suspensionId, ...suspension }] = await suspensionOf(doctor);
  expect(suspension).toMatchObject({ note, made: { byId: first.uniqueUserId } });
  const countersigning = (by) => () =>
    by.call(approvals.countersign, { suspensionId, answers: by.answers() });
  await expectLogged(countersigning(first), 'sameSigner', { subjectId: doctor.uniqueUserId });
  await expectLogged(countersigning({ ...second, call: owner }), 'seatNeeded');
  await countersigning(second)();
  await expectRefusal(countersigning(second)(), 'suspensionNotFound');
  expect(await suspensionOf(doctor)).toEqual([]);
  await expectRefusal(check(doctor), 'prescriberSuspended');

  await site.approve(doctor);
  expect((await check(doctor)).state).toBe('verified');
});

test('a prescriber can suspend themself, and the help desk can stop a list', async () => {
  const { addActive, addEnrolled, begin, sign, check, company } = await hospital();
  const [doctor, listed] = [await addActive(), await addEnrolled()];
  await doctor.call(approvals.suspendOwn, { note });
  await expectRefusal(check(doctor), 'prescriberSuspended');

  const listId = await begin([listed]);
  await (
    await company.as(roleIds.helpDesk)
  )(approvals.suspend, { ...idOf(listed), note });
  await expectRefusal(sign(listId, 1), 'listChanged');
});

test('a lost token suspends though a spare remains, unless it never counted', async () => {
  const { addActive, giveToken, call, read, check, log, ...site } = await hospital();
  const doctor = await addActive();
  const [spare, unwitnessed] = [await giveToken(doctor), await giveToken(doctor)];
  await site.test(doctor, [spare.press()]);
  await site.attest(doctor);
  await call(hardwareTokens.reportLost, { tokenId: unwitnessed.tokenId, verification });
  expect((await read(doctor)).state).toBe('active');

  await call(hardwareTokens.reportLost, { tokenId: doctor.token.tokenId, verification });
  expect((await failure(check(doctor, [byPassword, spare.press()]))).message).toContain('was lost');
  expect(
    await log({ subjectId: doctor.uniqueUserId, outcome: 'success', pageSize: 2 }),
  ).toMatchObject([
    { event: 'signingSuspended', actorKind: 'service', detail: { suspended: 'factorLost' } },
    { event: 'witnessVoided', detail: { device: doctor.token.serial } },
  ]);
});

test('a secret keeps its witness only when its owner changes it by giving the old one', async () => {
  const { addMember, addPrescriber, call, read, check, company, ...site } = await hospital();
  const doctor = await addPrescriber({}, await addMember({ secrets: { password, pin } }));
  await site.enrol(doctor, [{ factor: 'pin', answer: pin }, ...doctor.answers()]);
  await site.approve(doctor);
  const witnessed = async () => (await read(doctor)).credentials.map(({ factor }) => factor);
  const newPassword = `${password}!`;
  await doctor.call(sessions.changePassword, { currentPassword: password, newPassword });
  expect(await witnessed()).toEqual(['pin', 'password', 'hardwareToken']);

  await doctor.call(sessions.confirmIdentity, doctor.token.press());
  await doctor.call(selfService.setPin, { newPin: '739146' });
  expect(await witnessed()).toEqual(['password', 'hardwareToken']);

  await call(factors.resetPassword, { ...idOf(doctor), verification });
  expect(await read(doctor)).toMatchObject({ state: 'blocked', blockers: ['factorsMissing'] });
  await company.setSecrets(doctor, { password });
  await expectRefusal(check(doctor), 'factorNotWitnessed');
  await site.test(doctor, [byPassword, doctor.token.press()]);
  await site.attest(doctor);
  expect((await check(doctor)).state).toBe('verified');
});

test.for([
  ['deactivation', users.setStatus, { status: 0 }, users.setStatus, { status: 1 }],
  ['offboarding', users.offboard, {}, users.setStatus, { status: 1 }],
  ['deletion', users.delete, {}, users.restore, {}],
])('%s suspends, and undoing it brings no signing back', async ([, end, how, undo, howBack]) => {
  const { addActive, call, check, read } = await hospital();
  const doctor = await addActive();
  await call(end, { ...selected(doctor), ...how });
  expect((await read(doctor)).blockers).toEqual(['accountInactive']);
  await call(undo, { ...selected(doctor), ...howBack });
  await expectRefusal(check(doctor, [{}]), 'prescriberSuspended');
  expect(await suspensionOf(doctor)).toMatchObject([
    { reason: 'accountEnded', made: { by: 'Lanyard' } },
  ]);
});

test('a renewal changes nothing, and any other change to what was checked suspends', async () => {
  const { addActive, inDays } = await hospital();
  const after = async (change) => {
    const doctor = await addActive();
    const { suspendedFor, proofing } = await doctor.edit(change(doctor));
    return [suspendedFor, proofing ? 'proofed' : 'to be proofed again'];
  };
  const amended =
    (change) =>
    ({ registrations }) => ({ registrations: [{ ...registrations[0], ...change }] });

  expect(await after(amended({ expiry: inDays(1500) }))).toEqual([null, 'proofed']);
  expect(await after(() => ({ emrId: 'Another' }))).toEqual(['detailsChanged', 'proofed']);
  for (const change of [
    amended({ state: 'WI' }),
    ({ licence }) => ({ licence: { ...licence, expiry: null } }),
    () => ({ npi: newNumbers().npi }),
  ])
    expect(await after(change)).toEqual(['detailsChanged', 'to be proofed again']);
});

test('a date that is moved after it has passed brings nothing back', async () => {
  const { addActive, inDays, check, expectLogged } = await hospital();
  const licence = { number: 'L-1', expiry: inDays(0) };
  const doctor = await addActive({ licence });
  rig.clock.now += day;
  await expectLogged(() => check(doctor), 'registrationExpired');
  const renewed = await doctor.edit({ licence: { ...licence, expiry: inDays(700) } });
  expect(renewed).toMatchObject({ suspendedFor: 'registrationLapsed', isReadyForApproval: true });
});

test('a registration is warned of once each at 90, 60 and 30 days, and suspends when it lapses', async () => {
  const { addActive, inDays, runScheduledTasks, log, read, enroller } = await hospital();
  const registrations = [{ deaNumber: newNumbers().deaNumber, expiry: inDays(91) }];
  const doctor = await addActive({ registrations });
  const warnedAfter = async (days) => {
    rig.clock.now += days * day;
    await runScheduledTasks();
    const records = await log({ event: 'registrationExpiring', subjectId: doctor.uniqueUserId });
    return records.map(({ detail }) => detail.within);
  };
  expect(await warnedAfter(0)).toEqual([]);
  expect(await warnedAfter(1)).toEqual([90]);
  expect(await warnedAfter(29)).toEqual([90]);
  expect(await warnedAfter(1)).toEqual([60, 90]);
  expect(await warnedAfter(30)).toEqual([30, 60, 90]);
  for (const told of [doctor, enroller])
    expect(JSON.stringify(await told.call(notifications.list))).toContain('about to expire');

  expect(await warnedAfter(30)).toEqual([30, 60, 90]);
  expect((await read(doctor)).state).toBe('active');
  await warnedAfter(1);
  await runScheduledTasks();
  expect(await suspensionOf(doctor)).toMatchObject([{ reason: 'registrationLapsed' }]);
});
