import { generateKeyPairSync } from 'node:crypto';
import { expect, test } from 'vitest';
import { enrolmentLine, epcs } from '#contract/epcs';
import { groups } from '#contract/people/groups';
import { roleIds } from '#contract/people/roles';
import { factors } from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import { stationHeaders } from '#main/service/station-key.ts';
import { lightClientFor } from '#tests/rigs/command.ts';
import {
  expectRefusal,
  failure,
  minute,
  password,
  pin,
  selected,
  useService,
  verification,
} from '#tests/rigs/service.ts';
import {
  byPassword,
  idOf,
  newNumbers,
  newSite,
  papers,
  providerResult,
  rosterLine,
  rulesOf,
  sharedHospital,
} from './rig.ts';

const rig = useService();
const hospital = sharedHospital(rig);

const open = (desk, person, lineId = rosterLine) =>
  desk(enrolmentLine.open, { lineId, ...idOf(person) });
const due = async (...where) =>
  (await open(...where)).steps.filter(({ state }) => state === 'due').map(({ step }) => step);
const isQueued = async (desk, { uniqueUserId }) =>
  (await desk(enrolmentLine.queue, { lineId: rosterLine })).rows.some(
    (row) => row.uniqueUserId === uniqueUserId,
  );

test('each step is saved as it is done, so another desk goes on from there', async () => {
  const { enroller, company, consoleOf, giveToken, ...site } = await hospital();
  const doctor = await site.addPrescriber({}, await company.addPerson());
  const [first, second] = [enroller.call, consoleOf(enroller.userName)];
  expect((await due(first, doctor)).join(' ')).toBe(
    'identity badge token terms pin test attestation',
  );
  await site.proof(doctor);
  await company.enrol(doctor, '1EA68671');
  const token = await giveToken(doctor, { by: first });
  expect((await site.read(doctor)).credentials).toMatchObject([
    { label: token.serial, attested: null },
  ]);

  expect(await due(second, doctor)).toEqual(['terms', 'pin', 'attestation']);
  const turn = await second(enrolmentLine.startTurn, {
    lineId: rosterLine,
    ...idOf(doctor),
    verification,
  });
  const { turnId } = turn;
  await expectRefusal(first(enrolmentLine.tests, { turnId }), 'flowExpired');
  await second(enrolmentLine.signTerms, { turnId, signature: 'Zoë Okafor' });
  await second(factors.finishEnrolment, { flowId: turn.secrets.flowId, answers: { pin } });
  expect((await second(enrolmentLine.tests, { turnId })).rows).toMatchObject([{ factor: 'pin' }]);
  await second(enrolmentLine.test, { turnId, factor: 'pin', answer: pin });

  expect([await due(first, doctor), await isQueued(first, doctor)]).toEqual([
    ['attestation'],
    true,
  ]);
  await site.attest(doctor);
  expect([await due(first, doctor), await isQueued(first, doctor)]).toEqual([[], false]);
  expect(await site.read(doctor)).toMatchObject({
    state: 'enrolled',
    proofing: { byId: enroller.uniqueUserId, photoId: 'passport' },
    terms: { signature: 'Zoë Okafor', text: turn.terms },
  });
});

test('a token whose model is not on record leaves the token step due', async () => {
  const { enroller, company, giveToken, addPrescriber } = await hospital();
  const doctor = await addPrescriber({}, await company.addPerson());
  await giveToken(doctor, { model: 'Keyring' });
  expect(await due(enroller.call, doctor)).toContain('token');
  await giveToken(doctor);
  expect(await due(enroller.call, doctor)).not.toContain('token');
});

test('two desks on one person are both warned, until one moves on or falls silent', async () => {
  const { enroller, owner, addPrescriber } = await hospital();
  const [doctor, next] = [await addPrescriber(), await addPrescriber()];
  expect((await open(enroller.call, doctor)).otherDesk).toBeNull();
  const search = { lineId: rosterLine, search: doctor.userName };
  expect((await owner(enrolmentLine.queue, search)).rows).toMatchObject([{ isAtOtherDesk: true }]);
  expect((await open(owner, doctor)).otherDesk).toEqual({
    operator: expect.stringContaining('The Enroller'),
    station: expect.stringContaining('Ward 4'),
  });
  expect((await open(enroller.call, doctor)).otherDesk.operator).toContain('Grace Okoro');

  await open(owner, next);
  expect((await open(enroller.call, doctor)).otherDesk).toBeNull();
  rig.clock.now += 2 * minute;
  expect((await open(enroller.call, next)).otherDesk).toBeNull();
});

test('nobody witnesses themself, and no role stands in for the proofing seat', async () => {
  const { enroller, owner, addPrescriber, expectLogged, ...site } = await hospital();
  await addPrescriber({}, enroller);
  const own = { actorId: enroller.uniqueUserId, subjectId: enroller.uniqueUserId };
  await expectLogged(() => site.proof(enroller), 'ownEpcsRecord', {
    ...own,
    event: 'identityProofed',
  });
  await expectLogged(() => site.startTurn(enroller), 'ownEpcsRecord', own);
  await expectLogged(() => site.attest(enroller), 'ownEpcsRecord', {
    ...own,
    event: 'enrolmentAttested',
  });
  expect(await isQueued(enroller.call, enroller)).toBe(false);

  const proofing = { ...idOf(await addPrescriber()), ...papers };
  await expectLogged(() => owner(enrolmentLine.proof, proofing), 'seatNeeded');
  await expectLogged(() => site.call(enrolmentLine.proof, proofing), 'personNeeded');
});

test('proofing needs the papers, a current registration, an active account and an approved station', async () => {
  const { enroller, addPrescriber, company, proof, inDays, expectLogged } = await hospital();
  const doctor = await addPrescriber({ licence: null });
  const proofing = (findings, desk = enroller.call) =>
    desk(enrolmentLine.proof, { ...idOf(doctor), ...findings });
  const { fields } = await failure(proofing({ ...providerResult, sawLicence: false }));
  expect(Object.keys(fields)).toEqual(['photoId', 'sawLicence', 'sawRegistration', 'number']);
  await expectRefusal(proofing({ ...papers, photoId: 'hospitalBadge' }), 'invalidInput');
  const withLicence = (expiry) => ({ ...papers, licence: { number: 'L-9', expiry } });
  await expectLogged(() => proofing(withLicence(inDays(-1))), 'registrationExpired');
  const unsigned = await company.session(enroller.userName);
  await expectLogged(() => proofing(withLicence(inDays(9)), unsigned), 'stationNotApproved');
  await expectLogged(() => proofing({ ...withLicence(inDays(9)), version: 0 }), 'recordChanged');
  await proofing(withLicence(inDays(9)));

  const ended = { deaNumber: newNumbers().deaNumber, expiry: inDays(-1) };
  const lapsed = await addPrescriber({ registrations: [ended] });
  await expectLogged(() => proof(lapsed), 'registrationExpired');
  await company.deactivate(lapsed);
  await expectLogged(() => proof(lapsed), 'userInactive');
});

test('attesting needs the proofing, the terms, two tested kinds, the record as shown and a fresh factor', async () => {
  const { enroller, addPrescriber, attest, expectLogged, ...site } = await hospital();
  const doctor = await addPrescriber();
  await expectRefusal(site.startTurn(doctor), 'proofingNeeded');
  await expectLogged(() => attest(doctor), 'proofingNeeded');
  await site.proof(doctor);
  await expectLogged(() => attest(doctor), 'agreementNeeded');
  await site.test(doctor, [byPassword]);
  await expectLogged(() => attest(doctor), 'twoFactorsNeeded');
  const earlier = await site.shown(doctor);
  await site.test(doctor, [doctor.token.press()]);
  await expectLogged(() => attest(doctor, earlier), 'recordChanged');

  rig.clock.now += 6 * minute;
  await expectRefusal(
    enroller.call(enrolmentLine.attest, await site.shown(doctor)),
    'freshFactorNeeded',
  );
  await attest(doctor);
  expect((await site.read(doctor)).state).toBe('enrolled');
});

test('an enroller with no second factor cannot attest, and nothing is proofed before set-up', async () => {
  const { company, owner, consoleOf, addPrescriber, expectLogged } = await newSite(rig);
  const [enroller, doctor] = [
    await company.addPerson({ secrets: { password } }),
    await addPrescriber(),
  ];
  await expectLogged(
    () => owner(enrolmentLine.proof, { ...idOf(doctor), ...papers }),
    'epcsNotSetUp',
  );
  await owner(
    epcs.appoint,
    rulesOf('practice', { proof: [enroller], enter: [enroller], execute: [doctor] }),
  );
  const desk = consoleOf(enroller.userName);
  const { fields } = await failure(desk(enrolmentLine.proof, { ...idOf(doctor), ...papers }));
  expect(Object.keys(fields)).toEqual(['provider', 'reference']);
  await desk(sessions.confirmIdentity, byPassword);
  await expectLogged(
    () => desk(enrolmentLine.attest, { ...idOf(doctor), version: 1 }),
    'ownSecondFactorNeeded',
  );
});

test('a live test refuses a wrong answer, a device tested already, a temporary password and a stale turn', async () => {
  const { enroller, addPrescriber, giveToken, call, expectLogged, ...site } = await hospital();
  const doctor = await addPrescriber();
  await giveToken(doctor);
  await site.proof(doctor);
  const { turnId } = await site.startTurn(doctor);
  const testing = (answer) => () => enroller.call(enrolmentLine.test, { turnId, ...answer });
  await expectLogged(testing({ ...byPassword, answer: 'Not it' }), 'wrongAnswer', {
    event: 'factorTested',
  });
  await expectLogged(testing({ factor: 'badge', answer: 'HqaGcQ==' }), 'factorNotExpected');
  await testing(doctor.token.press())();
  await expectLogged(testing(doctor.token.press()), 'otherDevice');
  const { temporaryPassword } = await call(factors.resetPassword, {
    ...idOf(doctor),
    verification,
  });
  await expectLogged(testing({ ...byPassword, answer: temporaryPassword }), 'secretExpired');

  await enroller.call(enrolmentLine.endTests, { turnId });
  expect(await due(enroller.call, doctor)).not.toContain('test');
  await open(enroller.call, await addPrescriber());
  await expectRefusal(testing(byPassword)(), 'flowExpired');
});

test("someone whose account is above the enroller's is witnessed with the factors that they have", async () => {
  const { addMember, addPrescriber, proof, startTurn, enrol, read } = await hospital();
  const doctor = await addPrescriber({}, await addMember({ roleId: roleIds.administrator }));
  await proof(doctor);
  expect(await startTurn(doctor)).toMatchObject({ secrets: null, hasTests: true });
  expect((await read(await enrol(doctor))).state).toBe('enrolled');
});

test('a face is offered in the turn, and can be declined', async () => {
  const { enroller, addPrescriber, proof, startTurn } = await hospital();
  const fields = { name: 'With faces', groupId: null, steps: ['biometric'], part: 'face' };
  const { lineId } = await enroller.call(enrolmentLine.save, fields);
  const doctor = await addPrescriber();
  await proof(doctor);
  const { turnId, biometric } = await startTurn(doctor, lineId);
  expect(biometric).toMatchObject({ part: 'face', hasConsent: false });
  await enroller.call(enrolmentLine.declineBiometric, { turnId });
  expect((await startTurn(doctor, lineId)).biometric).toBeNull();
});

test('a badge drive runs through a group with no EPCS set-up', async () => {
  const { company, call, owner } = await newSite(rig);
  const [amy, ben] = [await company.addPerson({ lastName: 'Abara' }), await company.addPerson()];
  await company.addPerson();
  const { groupId } = await call(groups.add, { groupName: 'Ward 4', ...selected(amy, ben) });
  const fields = { name: 'Badges', groupId, steps: ['badge'], part: 'face' };
  await expectRefusal(call(enrolmentLine.save, { ...fields, steps: [] }), 'invalidInput');
  const { lineId } = await call(enrolmentLine.save, fields);
  const waiting = async () => (await owner(enrolmentLine.queue, { lineId })).rows;
  expect(await waiting()).toMatchObject([idOf(amy), idOf(ben)]);
  expect(await open(owner, amy, lineId)).toMatchObject({
    prescriber: null,
    steps: [{ step: 'badge', state: 'due' }],
  });

  await company.enrol(amy, '1EA68671');
  expect(await waiting()).toMatchObject([idOf(ben)]);
  const skip = (isSkipped) => owner(enrolmentLine.skip, { ...idOf(ben), step: 'badge', isSkipped });
  await skip(true);
  expect(await waiting()).toEqual([]);
  await skip(false);
  expect(await owner(enrolmentLine.queue, { lineId, except: [ben.uniqueUserId] })).toEqual({
    rows: [],
    total: 1,
  });
  expect((await call(enrolmentLine.list)).rows).toMatchObject([
    { waiting: 0 },
    { groupName: 'Ward 4', waiting: 1 },
  ]);

  await expectRefusal(open(owner, amy), 'prescriberNotFound');
  await call(enrolmentLine.remove, { lineId });
  await expectRefusal(waiting(), 'lineNotFound');
});

test('a skipped step comes up again the next day, and a declined face does not', async () => {
  const { company, call, owner, consoleOf } = await newSite(rig);
  const [amy, ben] = [await company.addPerson(), await company.addPerson()];
  const { groupId } = await call(groups.add, { groupName: 'Ward 4', ...selected(amy, ben) });
  const fields = { name: 'Faces', groupId, steps: ['biometric'], part: 'face' };
  const { lineId } = await call(enrolmentLine.save, fields);
  for (const [person, isFinal] of [
    [amy, true],
    [ben, false],
  ]) {
    const { turnId } = await owner(enrolmentLine.startTurn, {
      lineId,
      ...idOf(person),
      verification,
    });
    await owner(enrolmentLine.declineBiometric, { turnId, isFinal });
  }
  expect((await owner(enrolmentLine.queue, { lineId })).rows).toEqual([]);
  rig.clock.now += 13 * 60 * minute;
  expect((await consoleOf('owner')(enrolmentLine.queue, { lineId })).rows).toMatchObject([
    idOf(ben),
  ]);
});

test('the station check tells an approved console from another, and how far out its clock is', async () => {
  const { company, enroller, owner } = await hospital();
  expect(await owner(enrolmentLine.checkStation)).toEqual({
    isApproved: true,
    mayCapture: true,
    mayWitness: false,
    clockOffBySeconds: 0,
  });
  const { privateKey } = generateKeyPairSync('ed25519');
  const sign = (request) => stationHeaders(privateKey, request, rig.clock.now + 7 * minute);
  const unknown = lightClientFor(
    rig.url,
    (await company.tokensOf(enroller.userName)).accessToken,
    sign,
  );
  expect(await unknown(enrolmentLine.checkStation)).toEqual({
    isApproved: false,
    mayCapture: false,
    mayWitness: true,
    clockOffBySeconds: 420,
  });
});
