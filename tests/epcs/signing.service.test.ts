import { expect, test } from 'vitest';
import { enrolmentLine, epcs } from '#contract/epcs';
import { phones } from '#contract/methods/phones';
import { recovery } from '#contract/methods/recovery';
import { groups } from '#contract/people/groups';
import { users } from '#contract/people/users';
import { faceMatcher } from '#contract/platform/capture';
import { addApplication } from '#tests/access/applications/rig.ts';
import { atStation } from '#tests/methods/biometrics/rig.ts';
import { enrolApp } from '#tests/rigs/phone.ts';
import { demand } from '#tests/rigs/policy.ts';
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
import { byPassword, byPin, facility, idOf, newNumbers, newSite, sharedHospital } from './rig.ts';

const rig = useService();
const hospital = sharedHospital(rig);
const about = (person) => ({ event: 'epcsChecked', subjectId: person.uniqueUserId });

test('an EMR is told at each stage why not, until four people have signed', async () => {
  const { addPrescriber, addMember, expectLogged, check, read, log, ...site } = await hospital();
  const member = await addMember();
  await expectLogged(() => check(member), 'notPrescriber', about(member));
  const doctor = await addPrescriber({}, member);
  const stage = async () => [(await read(doctor)).state, (await failure(check(doctor))).message];

  expect(await stage()).toEqual(['notStarted', expect.stringContaining('has not started')]);
  await site.proof(doctor);
  expect(await stage()).toEqual(['proofed', expect.stringContaining('is not finished')]);
  await site.test(doctor, [byPassword, doctor.token.press()]);
  await site.attest(doctor);
  expect(await stage()).toEqual(['enrolled', expect.stringContaining('nobody has approved')]);
  const listId = await site.begin([doctor]);
  for (const signatures of [1, 2]) await site.sign(listId, signatures);
  expect(await stage()).toEqual(['awaitingApproval', expect.stringContaining('approval is not')]);
  expect(await site.sign(listId, 3)).toEqual({ isGranted: true });

  expect(await check(doctor)).toMatchObject({
    state: 'verified',
    user: idOf(doctor),
    factors: ['password', 'hardwareToken'],
    prescriber: { npi: doctor.npi, registrations: [{ deaNumber: doctor.deaNumber, state: 'IL' }] },
  });
  expect(await log({ ...about(doctor), outcome: 'success' })).toMatchObject([
    { actorName: 'Charts', detail: { factors: 'password,hardwareToken', address: '10.20.4.17' } },
  ]);
  expect(await read(doctor)).toMatchObject({ state: 'active', lastCheckAt: expect.any(String) });
});

test('an EMR id in any letter case names a prescriber, and only in their own company', async () => {
  const { addActive, check, expectLogged } = await hospital();
  const doctor = await addActive();
  const who = { emrId: doctor.emrId.toLowerCase() };
  expect(await check(doctor, doctor.answers().reverse(), who)).toMatchObject({
    user: idOf(doctor),
    prescriber: { emrId: doctor.emrId },
  });
  await expectLogged(() => check(doctor, [byPassword], { emrId: 'nobody' }), 'notPrescriber');
  const other = await newSite(rig);
  await expectRefusal(other.check(doctor, [byPassword], who), 'notPrescriber');
  await expectRefusal(other.check(doctor, [byPassword]), 'signInFailed');
});

test('a password with a PIN, a badge, a temporary code or a sent code is refused', async () => {
  const { addPrescriber, addMember, check, expectLogged, ...site } = await hospital();
  const member = await addMember({ secrets: { password, pin }, uid: '1EA68671' });
  const doctor = await addPrescriber({}, member);
  await site.approve(await site.enrol(doctor, [byPin, ...doctor.answers()]));
  const { code } = await site.owner(recovery.issueTemporaryCode, { ...idOf(doctor), verification });

  await expectLogged(() => check(doctor, [byPassword, byPin]), 'sameKindOfFactor', about(doctor));
  for (const second of [
    { factor: 'badge', answer: 'HqaGcQ==' },
    { factor: 'temporaryCode', answer: code },
    { factor: 'sms' },
  ]) {
    const record = { ...about(doctor), detail: { factor: second.factor } };
    await expectLogged(() => check(doctor, [byPassword, second]), 'factorDoesNotCount', record);
  }
  const badgeFirst = [{ factor: 'badge', answer: 'HqaGcQ==' }];
  await expectLogged(() => check(doctor, badgeFirst), 'factorDoesNotCount');

  const { challenges } = await check(doctor, [byPassword]);
  expect(challenges.map(({ factor }) => factor)).toEqual(['hardwareToken']);
  expect((await check(doctor, [byPin, doctor.token.press()])).state).toBe('verified');
});

test('a wrong answer, a used code and a locked account are refused', async () => {
  const { addActive, check, expectLogged, call, log } = await hospital();
  const doctor = await addActive();
  await expectRefusal(check(doctor, [{ ...byPassword, answer: 'Not it' }]), 'signInFailed');
  expect(await log({ pageSize: 1 })).toMatchObject([{ ...about(doctor), reason: 'wrongAnswer' }]);
  const answers = doctor.answers();
  await check(doctor, answers);
  await expectLogged(() => check(doctor, answers), 'codeUsed', about(doctor));
  await call(users.setLock, { ...selected(doctor), status: 2, reason: 'On leave' });
  await expectLogged(() => check(doctor, [{}]), 'accountLocked', about(doctor));
});

test('a factor proven for a sign-in counts for nothing, and a lenient policy asks no less', async () => {
  const { addActive, check, emr, call, expectLogged, company } = await hospital();
  const doctor = await addActive();
  const { userName } = doctor;
  await demand(call, { second: [] });
  expect((await emr.verify({ userName, ...byPassword })).state).toBe('verified');
  expect((await check(doctor, [byPassword])).state).toBe('factorNeeded');

  const { groupId } = await call(groups.add, { groupName: 'Strict', ...selected(doctor) });
  await demand(call, { second: ['hardwareToken'], groupId });
  const { flowId } = await emr.verify({ userName, ...byPassword });
  await expectLogged(() => check(doctor, [doctor.token.press()], { flowId }), 'flowExpired');

  const closed = await addApplication(rig, company, { name: 'Lab', isForEveryone: false });
  const signing = { purpose: 'epcs', userName, ...byPassword };
  await expectLogged(() => closed.verify(signing), 'notAssigned');
  const forged = { ...signing, applicationSecret: 'made-up' };
  await expectLogged(() => emr.verify(forged), 'applicationCredentialInvalid');
});

test('a token added later counts once it is witnessed, and only if its model is on record', async () => {
  const { addActive, giveToken, check, expectLogged, ...site } = await hospital();
  const doctor = await addActive();
  const [spare, cheap] = [await giveToken(doctor), await giveToken(doctor, { model: 'Cheap' })];
  const using = (token) => () => check(doctor, [byPassword, token.press()]);
  await expectLogged(using(spare), 'factorNotWitnessed', about(doctor));
  await site.test(doctor, [spare.press(), cheap.press(), byPassword]);
  await expectLogged(using(spare), 'factorNotWitnessed');

  await site.attest(doctor, {
    models: { [(await site.read(doctor)).credentials[3].deviceId]: 'Example H6' },
  });
  expect((await using(spare)()).state).toBe('verified');
  await expectLogged(using(cheap), 'noFipsCertificate', about(doctor));
});

test('an app counts as the model that the enroller names, which can be named later', async () => {
  const { addActive, check, expectLogged, ...site } = await hospital();
  const doctor = await addActive();
  const enrolment = await site.call(phones.startEnrolment, { ...idOf(doctor), verification });
  const code = await enrolApp(rig, enrolment);
  const byApp = (steps) => ({ factor: 'totp', answer: code(steps) });
  await site.test(doctor, [byApp(0), byPassword]);
  await site.attest(doctor);
  await expectLogged(() => check(doctor, [byPassword, byApp(1)]), 'noFipsCertificate');

  const { deviceId } = (await site.read(doctor)).credentials.at(-1);
  await site.attest(doctor, { models: { [deviceId]: 'Example H6' } });
  expect((await check(doctor, [byPassword, byApp(1)])).state).toBe('verified');
});

test('a face counts only with a laboratory report, and at the camera that was witnessed', async () => {
  const { addActive, emr, expectLogged, enroller, company, ...site } = await hospital();
  const doctor = await addActive();
  const [desk, elsewhere] = [await atStation(rig, company), await atStation(rig, company)];
  await desk.enrol(doctor, 'face', 1);
  const { turnId } = await site.startTurn(doctor);
  const { promptId } = await enroller.call(enrolmentLine.promptTest, { turnId, factor: 'face' });
  await desk.show({ promptId }, 1);
  await enroller.call(enrolmentLine.test, { turnId, factor: 'face', answer: promptId });
  await enroller.call(enrolmentLine.test, { turnId, ...byPassword });
  await site.attest(doctor);

  const withFaceAt = (station) => async () => {
    const { flowId } = await site.check(doctor, [byPassword]);
    const step = { purpose: 'epcs', flowId, factor: 'facePush' };
    const prompt = await emr.verify(step);
    await station.show({ number: prompt.number }, 1);
    return emr.verify({ ...step, answer: prompt.promptId });
  };
  await expectLogged(withFaceAt(desk), 'noLaboratoryReport', about(doctor));

  const report = { engine: faceMatcher.engine, laboratory: 'Example Labs', reference: 'R-1' };
  await site.changeRules(site.rules({}, { laboratoryReports: [report] }));
  expect((await withFaceAt(desk)()).factors).toEqual(['password', 'facePush']);
  await expectLogged(withFaceAt(elsewhere), 'factorNotWitnessed');
});

test('the console can try a check, and a prescriber their own factors, without signing', async () => {
  const { addActive, addEnrolled, call, read, giveToken, expectLogged } = await hospital();
  const [doctor, waiting] = [await addActive(), await addEnrolled()];
  const tried = async (person, ...factors) =>
    (await call(epcs.tryCheck, { ...idOf(person), factors })).refusal?.error;
  expect(await tried(doctor, 'password', 'hardwareToken')).toBeUndefined();
  expect(await tried(doctor, 'password', 'pin')).toBe('sameKindOfFactor');
  expect(await tried(doctor, 'password', 'badge')).toBe('factorDoesNotCount');
  expect(await tried(doctor, 'pin', 'hardwareToken')).toBe('factorNotWitnessed');
  expect(await tried(waiting, 'password', 'hardwareToken')).toBe('prescriberNotActive');

  await doctor.call(epcs.checkOwn, { answers: doctor.answers() });
  const answers = [byPassword, (await giveToken(doctor)).press()];
  doctor.call.signInAgain();
  await expectLogged(() => doctor.call(epcs.checkOwn, { answers }), 'factorNotWitnessed');
  expect((await read(doctor)).lastCheckAt).toBeNull();
});

test('a registration serves through its last day, and only those that hold are given out', async () => {
  const { addActive, check, expectLogged, inDays } = await hospital();
  const own = { deaNumber: newNumbers().deaNumber, expiry: inDays(1) };
  const resident = { deaNumber: facility.deaNumber, suffix: 'R7', expiry: inDays(2) };
  const doctor = await addActive({ registrations: [own, resident] });
  const given = async () => (await check(doctor)).prescriber.registrations;
  rig.clock.now += day;
  expect(await given()).toMatchObject([own, resident]);
  rig.clock.now += day;
  expect(await given()).toMatchObject([resident]);
  rig.clock.now += day;
  await expectLogged(() => check(doctor), 'registrationExpired', about(doctor));
});
