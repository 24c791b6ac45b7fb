import { expect, test } from 'vitest';
import { policies } from '#contract/access/policies';
import { signInLog } from '#contract/access/sign-in-log';
import { biometrics } from '#contract/methods/biometrics';
import { phones } from '#contract/methods/phones';
import { stations } from '#contract/people/stations';
import { companies } from '#contract/platform/companies';
import { factors } from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import { helpDesk } from '#contract/support/help-desk';
import { selfService } from '#contract/support/self-service';
import { addApplication, withPassword } from '#tests/access/applications/rig.ts';
import { clientFor } from '#tests/rigs/command.ts';
import { enrolApp } from '#tests/rigs/phone.ts';
import { demand } from '#tests/rigs/policy.ts';
import {
  expectRefusal,
  failure,
  minute,
  outcomes,
  password,
  pin,
  useService,
  verification,
} from '#tests/rigs/service.ts';
import { atStation, newDesk } from './rig.ts';
import { base64, deviceDataFor, faceOf } from './samples.ts';

const rig = useService();

/** The nurse is person 1. `signIn` gives her password, and asks for the factor. */
async function demanding(factor) {
  const company = await newDesk(rig);
  await company.desk.enrol(company.nurse, 'face', 1);
  await demand(company.call, { second: [factor] });
  const signIn = async () => {
    const { flowId } = await company.signIn(company.nurse.userName);
    const { promptId, number } = await rig.anyone(sessions.prompt, { flowId, factor });
    const finish = () => rig.anyone(sessions.answer, { flowId, factor, answer: promptId });
    return { flowId, promptId, number, request: number ? { number } : { promptId }, finish };
  };
  return { ...company, signIn };
}

test('a badge and a face sign in at a station, and a stranger is a failed sign-in', async () => {
  const company = await newDesk(rig);
  const { desk, nurse, call } = company;
  await company.enrol(nurse, '1EA68671');
  await desk.enrol(nurse, 'face', 1);
  await demand(call, { first: ['badge'], second: ['face'] });
  const { flowId, challenges } = await desk.tap('1EA68671');
  expect(challenges).toEqual([{ factor: 'face', input: 'camera' }]);
  const { promptId } = await desk.call(sessions.prompt, { flowId, factor: 'face' });
  const finish = () => desk.call(sessions.answer, { flowId, factor: 'face', answer: promptId });

  await expectRefusal(desk.show({ promptId }, 2), 'notRecognised');
  await expectRefusal(finish(), 'stillWaiting');
  await desk.show({ promptId }, 1);
  const session = clientFor(rig.url, (await finish()).accessToken);
  await expectRefusal(session(selfService.setPin, { newPin: pin }), 'freshFactorNeeded');
  expect((await call(signInLog.list, { uniqueUserId: nurse.uniqueUserId })).rows).toMatchObject([
    { outcome: 'success', factors: ['badge', 'face'] },
    { reason: 'wrongAnswer', factors: ['face'], station: expect.stringContaining('Ward 4') },
  ]);
});

test('a face matches below 0.45 and not above, and no setting takes a threshold', async () => {
  const { desk, nurse, call } = await demanding('face');
  const offBy = (distance) => ({ samples: [base64(faceOf(1, { offBy: distance }))] });
  await desk.check(nurse, 'face', 1, offBy(0.449));
  await expectRefusal(desk.check(nurse, 'face', 1, offBy(0.451)), 'notRecognised');
  await expectRefusal(call(biometrics.saveSettings, { threshold: 0.6 }), 'invalidInput');
  await expectRefusal(call(biometrics.saveSettings, { biometricAttempts: 6 }), 'invalidInput');
});

test('five misses pause a face, across sign-ins, and each miss after the pause brings another', async () => {
  const company = await demanding('face');
  const { desk, signIn, status, nurse } = company;
  await desk.enrol(nurse, 'leftPalm', 1);
  const miss = async () => failure(desk.show((await signIn()).request, 2));
  for (const left of [4, 3, 2, 1]) expect((await miss()).details).toEqual({ left });
  const last = await signIn();
  await expectRefusal(desk.show(last.request, 2), 'biometricPaused');
  await expectRefusal(last.finish(), 'promptDenied');
  expect((await failure(signIn())).message).toContain('15 minutes');
  expect((await status()).rows.map(({ pausedUntil }) => !!pausedUntil)).toEqual([
    true,
    false,
    false,
  ]);
  await desk.check(nurse, 'palm', 1);
  const { uniqueUserId } = nurse;
  expect((await company.call(helpDesk.diagnose, { uniqueUserId })).obstacles).toEqual([
    { obstacle: 'facePaused', remedy: 'temporaryCode' },
  ]);

  rig.clock.now += 15 * minute;
  expect((await miss()).error).toBe('biometricPaused');
  rig.clock.now += 15 * minute;
  await desk.show((await signIn()).request, 1);
  expect((await miss()).details).toEqual({ left: 4 });
});

test('captures that arrive together get no more tries than the cap', async () => {
  const { desk, signIn, log } = await demanding('face');
  const challenges = [];
  for (let count = 0; count < 8; count += 1)
    challenges.push(await desk.call(biometrics.challengePrompt, (await signIn()).request));
  const results = await outcomes(challenges.map((challenge) => desk.answer(challenge, 2)));
  expect(results.filter((error) => error === 'notRecognised')).toHaveLength(4);
  expect((await log()).filter(({ reason }) => reason === 'wrongAnswer')).toHaveLength(5);
});

test('a face gets no more tries than a password', async () => {
  const { desk, signIn, call } = await demanding('face');
  await call(companies.saveSettings, { lockoutFailures: 3 });
  const { request } = await signIn();
  for (const error of ['notRecognised', 'notRecognised', 'biometricPaused'])
    await expectRefusal(desk.show(request, 2), error);
});

test('a sample counts once, from the station that was challenged, with the turns that were asked', async () => {
  const company = await demanding('face');
  const { desk, signIn } = company;
  const { request } = await signIn();
  const challenge = await desk.call(biometrics.challengePrompt, request);
  const answer = { challengeId: challenge.challengeId, deviceData: deviceDataFor(challenge, 1) };
  await expectRefusal(rig.anyone(biometrics.challengePrompt, request), 'stationMayNotCapture');
  await expectRefusal(rig.anyone(biometrics.answerPrompt, answer), 'stationMayNotCapture');
  const other = await (await rig.newCompany()).newStation();
  await expectRefusal(other.call(biometrics.challengePrompt, request), 'captureExpired');
  await expectRefusal(other.call(biometrics.answerPrompt, answer), 'captureExpired');

  const reversed = challenge.turns.map((turn) => (turn === 'left' ? 'right' : 'left'));
  await expectRefusal(desk.answer(challenge, 1, { turns: reversed }), 'notLive');
  expect(await company.log({ pageSize: 1 })).toMatchObject([
    { event: 'signIn', reason: 'notLive' },
  ]);
  expect((await failure(desk.show(request, 2))).details).toEqual({ left: 3 });
  await expectRefusal(desk.answer(challenge, 1), 'captureExpired');
  await desk.show(request, 1);
  await expectRefusal(desk.show(request, 1), 'captureExpired');
});

test('a match fits only the sign-in that asked for it, and dies with its template', async () => {
  const { desk, signIn, call, uniqueUserId } = await demanding('face');
  const [first, second] = [await signIn(), await signIn()];
  await desk.show(first.request, 1);
  const borrowed = { flowId: second.flowId, factor: 'face', answer: first.promptId };
  await expectRefusal(rig.anyone(sessions.answer, borrowed), 'promptExpired');
  await call(biometrics.withdraw, { uniqueUserId, verification });
  await expectRefusal(first.finish(), 'flowExpired');
});

test('a station can be blocked from capturing, or need allowing first', async () => {
  const company = await demanding('face');
  const { desk, signIn, call } = company;
  const { stationId } = desk;
  const isEnabled = async (input) => (await call(biometrics.isStationAllowed, input)).isEnabled;
  const challenge = await desk.call(biometrics.challengePrompt, (await signIn()).request);
  await call(biometrics.setStation, { stationId, isAllowed: false });
  await expectRefusal(desk.answer(challenge, 1), 'stationMayNotCapture');
  expect([await isEnabled({ stationId }), await isEnabled()]).toEqual([false, false]);

  await call(biometrics.saveSettings, { isAllowDevice: false });
  const [newer, pending] = [
    await company.newStation(),
    await company.newStation({ isEmbedded: false }),
  ];
  expect(await isEnabled({ stationId: newer.stationId })).toBe(false);
  const allow = (station) =>
    call(biometrics.setStation, { stationId: station.stationId, isAllowed: true });
  await expectRefusal(allow(pending), 'approveStationFirst');
  await allow(desk);
  await desk.answer(challenge, 1);
  expect((await call(biometrics.stations)).rows.filter(({ isAllowed }) => isAllowed)).toMatchObject(
    [{ stationId, camera: 'Desk camera' }],
  );
  await call(stations.setStatus, { stationId, status: 'blocked' });
  expect(await isEnabled({ stationId })).toBe(false);
  const stranger = await rig.newCompany();
  await expectRefusal(stranger.call(biometrics.isStationAllowed, { stationId }), 'stationNotFound');
});

test("a push is shown to the company's stations as a count, and is claimed by its number", async () => {
  const company = await demanding('facePush');
  const { desk, nurse, call } = company;
  const { verify, applicationId } = await addApplication(rig, company);
  const elsewhere = await (await rig.newCompany()).newStation();
  expect(await desk.call(biometrics.waiting)).toMatchObject({ count: 0, isInUse: true });
  const { flowId } = await verify(withPassword(nurse, password));
  const { promptId, number } = await verify({ flowId, factor: 'facePush' });

  expect(await desk.call(biometrics.waiting)).toMatchObject({ count: 1, isInUse: true });
  for (const outsider of [elsewhere.call, rig.anyone])
    expect(await outsider(biometrics.waiting)).toMatchObject({ count: 0, isInUse: false });
  await expectRefusal(
    elsewhere.call(biometrics.challengePrompt, { number }),
    'captureNumberUnknown',
  );
  await expectRefusal(desk.show({ number: `${number}0` }, 1), 'captureNumberUnknown');
  const challenge = await desk.call(biometrics.challengePrompt, { number });
  expect(challenge).toMatchObject({ displayName: 'Zoë Okafor', askedBy: 'Charts' });
  await expectRefusal(desk.answer(challenge, 2), 'notRecognised');
  expect((await call(signInLog.list, { applicationId })).rows).toMatchObject([
    { reason: 'wrongAnswer', address: '10.20.4.17' },
  ]);

  await desk.show({ number }, 1);
  expect(await rig.anyone(factors.promptState, { promptId })).toEqual({ state: 'approved' });
  expect((await desk.call(biometrics.waiting)).count).toBe(0);
});

test('a station that two companies know answers for each', async () => {
  const [first, second] = [await demanding('facePush'), await demanding('facePush')];
  const { accessToken } = await rig.embedded(sessions.signIn, {
    companyHostName: second.companyHostName,
    userName: 'owner',
    password,
  });
  rig.clock.now += 1;
  await clientFor(
    rig.url,
    accessToken,
    first.desk.signRequest,
  )(stations.register, { name: 'Shared' });
  for (const company of [first, second]) {
    const { request, finish } = await company.signIn();
    await first.desk.show(request, 1);
    expect((await finish()).state).toBe('signedIn');
  }
});

test('twenty captures can be asked for in ten minutes, and a face is no fresh factor for someone with a phone', async () => {
  const company = await demanding('face');
  const { desk, signIn, uniqueUserId, call } = company;
  await enrolApp(rig, await call(phones.startEnrolment, { uniqueUserId, verification }));
  for (let tries = 0; tries < 19; tries += 1) await signIn();
  const last = await signIn();
  await expectRefusal(signIn(), 'tooManyPrompts');
  await desk.show(last.request, 1);
  const session = clientFor(rig.url, (await last.finish()).accessToken);
  await expectRefusal(session(selfService.setPin, { newPin: pin }), 'freshFactorNeeded');
});

test('a kind that is turned off is not offered, and no rule may leave the owners with only a face', async () => {
  const company = await newDesk(rig);
  const { desk, nurse, call, ownerId } = company;
  await desk.enrol(nurse, 'face', 1);
  await desk.enrol({ uniqueUserId: ownerId }, 'face', 2);
  const workflow = { name: 'Faces', first: ['password'], second: ['face'] };
  const { workflowId } = await call(policies.saveWorkflow, workflow);
  const rule = { name: 'All', action: 'demand', workflowId };
  await expectRefusal(call(policies.saveRule, rule), 'ownersLockedOut');
  await expectRefusal(
    call(policies.saveWorkflow, { name: 'Twice', first: ['face'], second: ['facePush'] }),
    'invalidInput',
  );

  await call(policies.saveRule, { ...rule, exceptUserIds: [ownerId] });
  await call(biometrics.saveSettings, { isFaceEnabled: false });
  await expectRefusal(company.signIn(nurse.userName), 'factorNotEnrolled');
  await expectRefusal((await atStation(rig, company)).check(nurse, 'face', 1), 'biometricOff');
});
