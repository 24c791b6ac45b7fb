import { generateKeyPairSync } from 'node:crypto';
import { expect, test } from 'vitest';
import { approvals, epcs } from '#contract/epcs';
import { groups } from '#contract/people/groups';
import { roleIds } from '#contract/people/roles';
import { factors } from '#contract/sign-in/factors';
import { stationHeaders } from '#main/service/station-key.ts';
import { addUser } from '#service/people/users';
import { lightClientFor } from '#tests/rigs/command.ts';
import {
  day,
  expectRefusal,
  minute,
  outcomes,
  password,
  pin,
  selected,
  useService,
  verification,
} from '#tests/rigs/service.ts';
import {
  byPassword,
  facility,
  idOf,
  importRoster,
  newNumbers,
  newPractice,
  sharedHospital,
} from './rig.ts';

const rig = useService();
const hospital = sharedHospital(rig, { runsInstallation: true });
const onList = { event: 'listSigned' };

test('a batch goes through the four seats in order, and grants all of it at the end', async () => {
  const { addEnrolled, begin, sign, signers, call, read, log, expectLogged } = await hospital();
  const batch = [await addEnrolled(), await addEnrolled()];
  const [first, second, clerk, executor] = signers;
  expect(await first.call(approvals.queue)).toMatchObject({
    ready: [{ state: 'enrolled' }, { state: 'enrolled' }],
    ownSeats: ['approve'],
  });

  await expectLogged(() => begin(batch, clerk), 'seatNeeded', onList);
  const listId = await begin(batch);
  await expectLogged(() => begin([batch[0]], second), 'alreadyListed', onList);
  await expectLogged(() => sign(listId, 1, executor), 'seatNeeded', onList);
  await sign(listId, 1);
  expect(await sign(listId, 2)).toEqual({ isGranted: false });
  expect(await call(approvals.queue)).toMatchObject({
    ready: [],
    lists: [{ listId, prescribers: [{}, {}], remaining: ['execute'] }],
  });
  await sign(listId, 3);

  for (const doctor of batch) {
    expect((await read(doctor)).state).toBe('active');
    const trail = await log({ subjectId: doctor.uniqueUserId, outcome: 'success', pageSize: 5 });
    expect(trail.reverse().map(({ event, actorId }) => [event, actorId])).toEqual([
      ...signers.map(({ uniqueUserId }) => ['listSigned', uniqueUserId]),
      ['signingGranted', executor.uniqueUserId],
    ]);
  }
  await expectLogged(() => sign(listId, 4, executor), 'listMovedOn');
  await expectLogged(() => begin(batch), 'notReadyForApproval');
});

test('one person cannot sign a list twice', async () => {
  const { addEnrolled, begin, sign, signers, expectLogged } = await hospital();
  const listId = await begin([await addEnrolled()]);
  const record = { ...onList, actorId: signers[0].uniqueUserId };
  await expectLogged(() => sign(listId, 1, signers[0]), 'sameSigner', record);
});

test('in an institution nobody signs a list that they are on, in any seat', async () => {
  const { addPrescriber, enrol, begin, sign, signers, expectLogged } = await hospital();
  const [approver, , , executor] = signers;
  for (const holder of [approver, executor]) await enrol(await addPrescriber({}, holder));
  const own = ({ uniqueUserId }) => ({ ...onList, actorId: uniqueUserId, subjectId: uniqueUserId });
  await expectLogged(() => begin([approver]), 'ownEpcsRecord', own(approver));
  expect((await approver.call(approvals.queue)).signerIds).toEqual(
    expect.arrayContaining(signers.map(({ uniqueUserId }) => uniqueUserId)),
  );
  const listId = await begin([executor]);
  for (const signatures of [1, 2]) await sign(listId, signatures);
  await expectLogged(() => sign(listId, 3), 'ownEpcsRecord', own(executor));
});

test('an edit after approval voids the whole list, and one before it is not signed unseen', async () => {
  const { addEnrolled, begin, sign, shown, signers, read, log, expectLogged } = await hospital();
  const [edited, other] = [await addEnrolled(), await addEnrolled()];
  const prescribers = [await shown(edited)];
  const listId = await begin([edited, other]);
  await sign(listId, 1);
  await edited.edit({ emrId: 'Another' });

  expect(await log({ event: 'listVoided', pageSize: 1 })).toMatchObject([
    { subjectId: edited.uniqueUserId, detail: { listId, people: 2, voided: 'edited' } },
  ]);
  await expectLogged(() => sign(listId, 2), 'listChanged', { ...onList, detail: { listId } });
  expect((await read(other)).state).toBe('enrolled');
  const stale = { prescribers, answers: signers[0].answers() };
  await expectLogged(() => signers[0].call(approvals.beginList, stale), 'listChanged');
});

test('a seat holder can reject a list, and an owner cannot', async () => {
  const { addEnrolled, begin, sign, signers, owner, log, expectLogged } = await hospital();
  const listId = await begin([await addEnrolled()]);
  const rejection = { listId, note: 'Not credentialed here' };
  await expectLogged(() => owner(approvals.rejectList, rejection), 'seatNeeded');
  await signers[2].call(approvals.rejectList, rejection);
  expect((await log())[0].detail).toMatchObject({ voided: 'rejected', because: rejection.note });
  await expectRefusal(sign(listId, 1), 'listChanged');
});

test("a signature takes two right factors of different kinds, and the station's clock", async () => {
  const { addEnrolled, shown, signers, read, company, expectLogged } = await hospital();
  const [doctor, [approver]] = [await addEnrolled(), signers];
  const prescribers = [await shown(doctor)];
  const signing =
    (answers, call = approver.call) =>
    () =>
      call(approvals.beginList, { prescribers, answers });
  for (const [second, error] of [
    [{ factor: 'pin', answer: pin }, 'sameKindOfFactor'],
    [{ factor: 'badge', answer: 'HqaGcQ==' }, 'factorDoesNotCount'],
    [{ factor: 'temporaryCode', answer: '12345678' }, 'factorDoesNotCount'],
    [{ factor: 'face', answer: 'a prompt' }, 'factorNotExpected'],
    [{ factor: 'hardwareToken', answer: '000000' }, 'wrongAnswer'],
  ])
    await expectLogged(signing([byPassword, second]), error, onList);
  const wrongPassword = [{ ...byPassword, answer: 'Not it' }, approver.token.press()];
  await expectLogged(signing(wrongPassword), 'wrongAnswer', onList);

  const { privateKey } = generateKeyPairSync('ed25519');
  const slow = lightClientFor(
    rig.url,
    (await company.tokensOf(approver.userName)).accessToken,
    (request) => stationHeaders(privateKey, request, rig.clock.now - 6 * minute),
  );
  await expectLogged(signing(approver.answers(), slow), 'stationProofInvalid', onList);
  expect((await read(doctor)).state).toBe('enrolled');
});

test('of two approvals that race, one counts and the other is refused', async () => {
  const { addEnrolled, addMember, begin, sign, signers, log, ...site } = await hospital();
  const [first, second, , executor] = signers;
  const deputy = await addMember();
  await site.changeRules(site.rules({ execute: [executor, deputy] }));
  const doctor = await addEnrolled();
  const refusals = async () => (await log({ outcome: 'failure', pageSize: 1 }))[0].reason;

  expect(await outcomes([begin([doctor], first), begin([doctor], second)])).toEqual([
    'alreadyListed',
    'ok',
  ]);
  expect(await refusals()).toBe('alreadyListed');
  const { listId, signatures } = (await site.call(approvals.queue)).lists.find(
    ({ prescribers }) => prescribers[0].uniqueUserId === doctor.uniqueUserId,
  );
  await sign(listId, 1, signatures[0].byId === first.uniqueUserId ? second : first);
  await sign(listId, 2);

  expect(await outcomes([sign(listId, 3), sign(listId, 3, deputy)])).toEqual(['listMovedOn', 'ok']);
  expect(await refusals()).toBe('listMovedOn');
  expect(await log({ event: 'signingGranted', subjectId: doctor.uniqueUserId })).toHaveLength(1);
});

test('no API key, owner or super administrator can sign in place of a seat', async () => {
  const { addEnrolled, begin, sign, company, expectLogged, read, ...site } = await hospital();
  const doctor = await addEnrolled();
  const fields = { userName: 'super', firstName: 'Super', roleId: roleIds.superAdministrator };
  const { id } = await rig.runtime.write(company.caller, 'userAdded', (context) =>
    addUser(context, fields),
  );
  const call = await company.as(roleIds.superAdministrator);
  const { flowId } = await call(factors.startEnrolment, {
    uniqueUserId: id,
    factors: ['password'],
    verification,
  });
  await call(factors.finishEnrolment, { flowId, answers: { password } });
  const token = await site.giveToken({ uniqueUserId: id }, { by: call });
  const answers = () => [byPassword, token.press()];
  const outsiders = [
    [{ call: site.consoleOf('super'), answers }, 'seatNeeded', { ...onList, actorId: id }],
    [{ call: site.owner, answers }, 'seatNeeded', { ...onList, actorId: company.ownerId }],
    [{ call, answers }, 'personNeeded', { event: 'accessRefused', actorKind: 'apiKey' }],
  ];

  for (const [by, ...refused] of outsiders)
    await expectLogged(() => begin([doctor], by), ...refused);
  const listId = await begin([doctor]);
  for (const signatures of [1, 2]) await sign(listId, signatures);
  for (const [by, ...refused] of outsiders)
    await expectLogged(() => sign(listId, 3, by), ...refused);
  expect((await read(doctor)).state).toBe('awaitingApproval');
});

test('neither an import, a saved field, the physician group nor the physician role grants signing', async () => {
  const { addMember, addEnrolled, call, check, expectLogged } = await hospital();
  const member = await addMember({ roleId: roleIds.epcsPhysician });
  const { groupId } = await call(groups.add, { groupName: 'Physicians' });
  await call(epcs.saveSettings, { physicianGroupId: groupId });
  await call(groups.addMembers, { groupId, ...selected(member) });
  await expectLogged(() => check(member), 'notPrescriber', { subjectId: member.uniqueUserId });

  const doctor = await addEnrolled();
  await expectRefusal(doctor.edit({ state: 'active' }), 'invalidInput');
  const { report } = await importRoster(call, [
    'Username,DEA #,DEA Expiration,Status,Standing,Approved',
    `${member.userName},${newNumbers().deaNumber},2040-01-01,active,active,yes`,
    `${doctor.userName},${doctor.deaNumber},2040-01-01,active,active,yes`,
  ]);
  expect(report.counts).toMatchObject({ created: 1, updated: 1 });
  for (const person of [member, doctor])
    await expectLogged(() => check(person), 'prescriberNotActive', {
      subjectId: person.uniqueUserId,
    });
});

test('nobody is approved who is not enrolled, or whose registration is unsound or has expired', async () => {
  const { addPrescriber, addEnrolled, begin, sign, read, inDays, expectLogged } = await hospital();
  await expectLogged(async () => begin([await addPrescriber()]), 'notReadyForApproval');
  const elsewhere = { deaNumber: newNumbers().deaNumber, suffix: 'R1', expiry: inDays(400) };
  const resident = await addEnrolled({ registrations: [elsewhere] });
  expect(await read(resident)).toMatchObject({ state: 'blocked', blockers: ['facilityUnknown'] });
  await expectLogged(() => begin([resident]), 'notReadyForApproval');

  const ending = { deaNumber: newNumbers().deaNumber, expiry: inDays(0) };
  const doctor = await addEnrolled({ registrations: [ending] });
  const listId = await begin([doctor]);
  rig.clock.now += day;
  await expectLogged(() => sign(listId, 1), 'notReadyForApproval', {
    subjectId: doctor.uniqueUserId,
  });
});

test('a practice of one doctor and one assistant gets to a passed check, and back after a suspension', async () => {
  const { doctor, assistant, enrol, begin, sign, check, expectLogged, ...site } =
    await newPractice(rig);
  await enrol(doctor);
  await expectLogged(() => begin([doctor], doctor), 'seatNeeded');
  const listId = await begin([doctor]);
  await expectLogged(() => sign(listId, 1, assistant), 'sameSigner');
  const spare = await site.giveToken(doctor);
  doctor.call.signInAgain();
  const unwitnessed = { ...doctor, answers: () => [byPassword, spare.press()] };
  await expectLogged(() => sign(listId, 1, unwitnessed), 'seatFactorUnconfirmed');
  expect(await sign(listId, 1)).toEqual({ isGranted: true });
  expect((await check(doctor)).state).toBe('verified');

  await assistant.call(approvals.suspend, { ...idOf(doctor), note: 'Token mislaid' });
  await expectRefusal(check(doctor), 'prescriberSuspended');
  await site.approve(doctor);
  expect((await check(doctor)).state).toBe('verified');
});

test('in a practice, only an enrolled registrant with a number of their own completes a grant', async () => {
  const { doctor, addEnrolled, begin, sign, expectLogged, ...site } = await newPractice(rig);
  const listId = await begin([await addEnrolled()]);
  await expectLogged(() => sign(listId, 1), 'registrantNeeded', onList);

  await site.call(epcs.saveSettings, { facilities: [facility] });
  const borrowed = { deaNumber: facility.deaNumber, suffix: 'R1', expiry: site.inDays(400) };
  await doctor.edit({ registrations: [borrowed] });
  await site.enrol(doctor);
  await expectLogged(() => sign(listId, 1), 'registrantNeeded', onList);
});
