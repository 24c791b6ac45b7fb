import { expect, test } from 'vitest';
import { biometrics } from '#contract/methods/biometrics';
import { roleIds } from '#contract/people/roles';
import { companies } from '#contract/platform/companies';
import { sessions } from '#contract/sign-in/sessions';
import { clientFor } from '#tests/rigs/command.ts';
import {
  expectRefusal,
  failure,
  minute,
  password,
  useService,
  verification,
} from '#tests/rigs/service.ts';
import { atStation, newDesk } from './rig.ts';
import { base64, faceOf } from './samples.ts';

const rig = useService();

async function signedEnrolment(part = 'face') {
  const company = await newDesk(rig);
  const enrolment = await company.desk.start(company.nurse, part);
  await company.desk.sign(enrolment);
  return { ...company, enrolment };
}

test('a face counts as enrolled only once a second capture has matched the first', async () => {
  const { desk, enrolment, enrolledParts, status, log } = await signedEnrolment();
  const first = await desk.challenge(enrolment);
  expect(first).toMatchObject({ processType: 'enroll', samples: 3, turns: { length: 2 } });
  expect(await desk.submit(first, 1)).toEqual({ outcome: 'captured' });
  await expectRefusal(desk.capture(enrolment, 2), 'notConfirmed');
  expect(await enrolledParts()).toEqual([]);

  expect(await desk.capture(enrolment, 1)).toEqual({ outcome: 'enrolled' });
  const deviceId = `${desk.stationId}/Desk camera`;
  expect((await status()).rows[0].enrolled).toMatchObject({ engine: 'dlib-resnet-1', deviceId });
  expect((await log({ event: 'factorSet' })).slice(0, 2)).toMatchObject([
    { outcome: 'success', actorName: 'Grace Okoro (owner)', detail: { factor: 'face', deviceId } },
    { reason: 'notConfirmed' },
  ]);
  await expectRefusal(desk.challenge(enrolment), 'flowExpired');
});

test('after three verifications that miss, the capture is made afresh', async () => {
  const { desk, enrolment } = await signedEnrolment('leftPalm');
  await desk.capture(enrolment, 1);
  for (const error of ['notConfirmed', 'notConfirmed', 'captureAfresh'])
    await expectRefusal(desk.capture(enrolment, 2), error);
  expect(await desk.challenge(enrolment)).toMatchObject({ processType: 'enroll', turns: [] });
});

test('each hand has a template of its own, and enrolling again replaces one with a receipt', async () => {
  const { desk, nurse, enrolledParts, status } = await newDesk(rig);
  await desk.enrol(nurse, 'leftPalm', 1);
  await desk.enrol(nurse, 'rightPalm', 2);
  await desk.enrol(nurse, 'leftPalm', 3);
  expect(await enrolledParts()).toEqual(['leftPalm', 'rightPalm']);
  expect((await status()).receipts).toMatchObject([{ part: 'leftPalm', reason: 'replaced' }]);
  await desk.check(nurse, 'palm', 3);
  await desk.check(nurse, 'palm', 2, { part: 'rightPalm' });
  await expectRefusal(desk.check(nurse, 'palm', 1), 'notRecognised');
});

test.for([
  ['two samples', 'face', { samples: [1, 1].map((who) => base64(faceOf(who))) }, 'sampleUnsound'],
  [
    'two people',
    'face',
    { samples: [1, 1, 2].map((who) => base64(faceOf(who))) },
    'samplesDisagree',
  ],
  ['no head turns', 'face', { turns: [] }, 'notLive'],
  [
    'an empty embedding',
    'face',
    { samples: Array(3).fill(base64(new Uint8Array(512))) },
    'sampleUnsound',
  ],
  ['an unknown engine', 'face', { engine: 'other-1' }, 'engineDiffers'],
  ["the palm's engine", 'face', { engine: 'palm-compcode-1' }, 'engineDiffers'],
  [
    'a flat palm',
    'leftPalm',
    { samples: Array(3).fill(base64(new Uint8Array(4096))) },
    'sampleUnsound',
  ],
  ['the other hand', 'leftPalm', { part: 'rightPalm' }, 'sampleUnsound'],
])(
  'a capture with %s is refused and logged, and uses its challenge up',
  async ([, part, changes, error]) => {
    const { desk, enrolment, log } = await signedEnrolment(part);
    const challenge = await desk.challenge(enrolment);
    await expectRefusal(desk.submit(challenge, 1, changes), error);
    expect(await log({ pageSize: 1 })).toMatchObject([{ event: 'factorSet', reason: error }]);
    await expectRefusal(desk.submit(challenge, 1), 'captureExpired');
  },
);

test('a challenge lasts two minutes, gives way to the next, and fits one step', async () => {
  const { desk, enrolment } = await signedEnrolment();
  const [first, second] = [await desk.challenge(enrolment), await desk.challenge(enrolment)];
  await expectRefusal(desk.submit(first, 1), 'captureExpired');
  await expectRefusal(desk.submit({ ...second, processType: 'verify' }, 1), 'captureExpired');
  const third = await desk.challenge(enrolment);
  rig.clock.now += 2 * minute;
  await expectRefusal(desk.submit(third, 1), 'captureExpired');
});

test('the head turns are random, and are not asked for when liveness is off', async () => {
  const { desk, enrolment, call } = await signedEnrolment();
  const asked = new Set();
  for (let tries = 0; tries < 20; tries += 1)
    asked.add((await desk.challenge(enrolment)).turns.join());
  expect(asked.size).toBeGreaterThan(1);
  await call(biometrics.saveSettings, { needsLiveness: false });
  expect((await desk.challenge(enrolment)).turns).toEqual([]);
});

test('only the station and the operator that began an enrolment can go on with it', async () => {
  const company = await signedEnrolment();
  const { desk, enrolment } = company;
  const elsewhere = await atStation(rig, company);
  await expectRefusal(elsewhere.challenge(enrolment), 'flowExpired');
  await expectRefusal(elsewhere.submit(await desk.challenge(enrolment), 1), 'captureExpired');

  const other = await company.addPerson({ roleId: roleIds.helpDesk, secrets: { password } });
  const { accessToken } = await company.signIn(other.userName);
  const sameStation = clientFor(rig.url, accessToken, desk.signRequest);
  const { flowId } = enrolment;
  await expectRefusal(sameStation(biometrics.challengeEnrolment, { flowId }), 'flowExpired');
  const stranger = await atStation(rig, await rig.newCompany());
  await expectRefusal(stranger.challenge(enrolment), 'flowExpired');
});

test("another company's station cannot answer a challenge, or spend it", async () => {
  const { desk, enrolment } = await signedEnrolment();
  const challenge = await desk.challenge(enrolment);
  await expectRefusal((await newDesk(rig)).desk.submit(challenge, 2), 'captureExpired');
  expect(await desk.submit(challenge, 1)).toEqual({ outcome: 'captured' });
});

test('an enrolment needs a person at an allowed station, a verified caller and an active account', async () => {
  const company = await newDesk(rig);
  const { desk, nurse, uniqueUserId, call } = company;
  const input = { uniqueUserId, part: 'face', verification };
  await expectRefusal(call(biometrics.startEnrolment, input), 'personNeeded');
  await expectRefusal(
    (await company.session())(biometrics.startEnrolment, input),
    'stationMayNotCapture',
  );
  const pending = await atStation(rig, company, { isEmbedded: false });
  await expectRefusal(pending.start(nurse), 'stationMayNotCapture');
  await expectRefusal(
    desk.operator(biometrics.startEnrolment, { uniqueUserId, part: 'face' }),
    'verificationNeeded',
  );
  const helper = await company.addPerson({ roleId: roleIds.helpDesk, secrets: { password } });
  const helpDesk = await atStation(rig, company, helper);
  await expectRefusal(helpDesk.start({ uniqueUserId: company.ownerId }), 'accountAboveYours');

  const enrolment = await desk.start(nurse);
  await company.deactivate(nurse);
  await expectRefusal(desk.sign(enrolment), 'flowExpired');
  await expectRefusal(desk.start(nurse), 'userInactive');
});

test('a cancelled enrolment, and one of a kind that has been turned off, go no further', async () => {
  const { desk, nurse, enrolment, call } = await signedEnrolment();
  await desk.capture(enrolment, 1);
  await call(biometrics.saveSettings, { isFaceEnabled: false });
  await expectRefusal(desk.challenge(enrolment), 'biometricOff');
  await expectRefusal(desk.start(nurse), 'biometricOff');
  await call(biometrics.saveSettings, { isReset: true });
  await desk.operator(biometrics.cancelEnrolment, { flowId: enrolment.flowId });
  await expectRefusal(desk.challenge(enrolment), 'flowExpired');
});

test('people enrol themselves after a fresh factor, unless the company forbids it', async () => {
  const company = await newDesk(rig);
  const own = await atStation(rig, company, company.nurse);
  const start = () => own.operator(biometrics.startOwnEnrolment, { part: 'face' });
  const enrolment = await start();
  await own.sign(enrolment);
  await own.capture(enrolment, 1);
  await own.capture(enrolment, 1);
  expect(await own.operator(biometrics.mine)).toMatchObject({
    rows: [{ enrolled: { camera: 'Desk camera' } }, {}, {}],
    consent: { operator: null },
  });

  await company.call(companies.saveSettings, { isEnableEnrollment: false });
  await expectRefusal(start(), 'enrolmentDisabled');
  const { refreshToken } = await company.signIn(company.nurse.userName);
  rig.clock.now += 6 * minute;
  const { accessToken } = await rig.anyone(sessions.refresh, { refreshToken });
  const later = clientFor(rig.url, accessToken, own.signRequest);
  await expectRefusal(later(biometrics.startOwnEnrolment, { part: 'face' }), 'freshFactorNeeded');
});

test('nobody puts in another face for themself while phones need one, or while theirs is paused', async () => {
  const company = await newDesk(rig);
  const { desk, nurse, call } = company;
  await desk.enrol(nurse, 'face', 1);
  const own = await atStation(rig, company, nurse);
  const start = () => own.operator(biometrics.startOwnEnrolment, { part: 'face' });
  const begun = await start();
  await call(biometrics.saveFaceVerification, { enableFaceVerify: true });
  await expectRefusal(own.challenge(begun), 'faceAtDeskOnly');
  await expectRefusal(start(), 'faceAtDeskOnly');

  await call(biometrics.saveSettings, { isReset: true, biometricAttempts: 1 });
  await expectRefusal(desk.check(nurse, 'face', 2), 'biometricPaused');
  await expectRefusal(start(), 'biometricPaused');
  await desk.enrol(nurse, 'face', 2);
  await expectRefusal(own.operator(biometrics.mine), 'unauthorized');
});

test('a capture that lacks its challenge or its data names the field', async () => {
  const { desk } = await newDesk(rig);
  const calling = desk.operator(biometrics.process, { authenticationId: 2, processType: 'enroll' });
  expect((await failure(calling)).fields).toHaveProperty('challengeId');
});

test("a template is stored encrypted, opens in no other person's row, and is in no answer or log", async () => {
  const company = await newDesk(rig);
  const { desk, nurse, uniqueUserId } = company;
  const other = await company.addPerson();
  await desk.enrol(nurse, 'face', 1);
  await desk.enrol(other, 'face', 2);
  const verified = await desk.check(nurse, 'face', 1);
  const missed = await failure(desk.check(nurse, 'face', 2));
  expect([verified, missed.details]).toEqual([{ outcome: 'verified' }, { left: 4 }]);

  const told = JSON.stringify([await company.status(), await company.log()]);
  expect(told).not.toMatch(/[\w+/]{200}|distance|score/);
  const { db, keyring } = rig.runtime.read(company.caller);
  const { sealed } = await db
    .selectFrom('biometricTemplates')
    .select('sealed')
    .where('userId', '=', uniqueUserId)
    .executeTakeFirst();
  expect(sealed.includes(faceOf(1).subarray(0, 8))).toBe(false);
  expect(keyring.openBytes(sealed, `template ${uniqueUserId} face`)).toEqual(
    Buffer.from(faceOf(1)),
  );
  expect(() => keyring.openBytes(sealed, `template ${other.uniqueUserId} face`)).toThrow();
});
