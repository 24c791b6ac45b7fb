import { expect, test } from 'vitest';
import { approvals, epcs, evidence } from '#contract/epcs';
import { groups } from '#contract/people/groups';
import { users } from '#contract/people/users';
import { sessions } from '#contract/sign-in/sessions';
import { exportFile } from '#tests/rigs/files.ts';
import { day, expectRefusal, selected, useService } from '#tests/rigs/service.ts';
import { byPassword, certified, idOf, newPractice, newSite, sharedHospital } from './rig.ts';

const rig = useService();
const hospital = sharedHospital(rig);
const nothingFound = {
  refusedSigning: 0,
  refusedChanges: 0,
  accessChanges: 0,
  interference: 0,
  hostStaff: 0,
};

const csvOf = async (call, list, filter) =>
  String(await exportFile(call, list, 'csv', filter))
    .trim()
    .split(/\r?\n/);

test('each day is analysed once, after a downtime too, and findings are due in one business day', async () => {
  const { call, runScheduledTasks, doctor, assistant, check, company, ...site } =
    await newPractice(rig);
  const analyses = async () => (await call(evidence.analyses)).rows;
  rig.clock.now += day;
  await expectRefusal(check(doctor), 'prescriberNotActive');
  await expectRefusal(site.begin([doctor]), 'notReadyForApproval');
  await expectRefusal(
    call(approvals.rejectList, { listId: doctor.uniqueUserId, note: 'No' }),
    'personNeeded',
  );
  await expectRefusal(doctor.call(groups.list), 'forbidden');
  const wednesday = { ...nothingFound, refusedSigning: 1, refusedChanges: 2 };
  expect(await analyses()).toEqual([
    { day: '2031-03-05', counts: wednesday, dueOn: null, signOff: null },
  ]);
  const { rows } = await call(evidence.findings, { day: '2031-03-05', kind: 'refusedChanges' });
  expect(rows.map(({ reason }) => reason)).toEqual(['personNeeded', 'notReadyForApproval']);

  rig.clock.now += 2 * day;
  await runScheduledTasks();
  await runScheduledTasks();
  expect(await analyses()).toMatchObject([
    { day: '2031-03-07', dueOn: null },
    { day: '2031-03-06', counts: nothingFound, dueOn: null },
    { day: '2031-03-05', counts: wednesday, dueOn: '2031-03-10' },
    {
      day: '2031-03-04',
      counts: { accessChanges: 3, hostStaff: expect.toSatisfy((count) => count > 0) },
    },
  ]);

  const findings = { day: '2031-03-05', note: 'A test of the EMR', isIncident: false };
  await assistant.call(sessions.operator);
  await expectRefusal(assistant.call(evidence.signOff, findings), 'freshFactorNeeded');
  await site.expectLogged(() => site.owner(evidence.signOff, findings), 'seatNeeded');
  await assistant.call(sessions.confirmIdentity, assistant.token.press());
  await expectRefusal(
    assistant.call(evidence.signOff, { ...findings, day: '2031-03-07' }),
    'analysisNotFound',
  );
  await assistant.call(evidence.signOff, findings);
  await expectRefusal(assistant.call(evidence.signOff, findings), 'signedOffAlready');
  expect((await analyses())[2].signOff).toMatchObject({
    byId: assistant.uniqueUserId,
    note: findings.note,
  });
  expect((await csvOf(call, evidence.analyses))[3]).toMatch(
    /^2031-03-05,1,2,0,0,0,2031-03-10,.*,no,A test of the EMR$/,
  );

  const { db } = rig.runtime.read(company.caller);
  const forged = { seal: 'forged' };
  await db.updateTable('auditHeads').set(forged).execute();
  rig.clock.now += day;
  await runScheduledTasks();
  expect((await analyses())[1]).toMatchObject({ counts: { interference: 1 }, dueOn: '2031-03-10' });
});

test('a company that has not set EPCS up has no analyses, and none of the records of another', async () => {
  await (await hospital()).addPrescriber();
  const { call, runScheduledTasks, log } = await newSite(rig);
  rig.clock.now += day;
  await runScheduledTasks();
  expect([(await call(evidence.analyses)).rows, await log()]).toEqual([[], []]);
});

test('the enroller report says what came of all that each has witnessed, within the dates', async () => {
  const { call, enroller, enrol, approve, addPrescriber, proof, inDays } = await hospital();
  await approve(await enrol(await addPrescriber()));
  rig.clock.now += day;
  await enrol(await addPrescriber());
  const unfinished = await addPrescriber();
  await proof(unfinished);
  await proof(unfinished);
  const line = { ...idOf(enroller), fullName: 'The Enroller', holdsSeat: true };
  expect((await call(evidence.enrollers)).rows).toEqual([
    { ...line, proofed: 3, attested: 2, unfinished: 1, active: 1 },
  ]);
  expect((await csvOf(call, evidence.enrollers, { startDate: inDays(0) }))[1]).toBe(
    'The Enroller,yes,2,1,1,0',
  );
});

test('the physician report holds the roster against the group and the EMR, mismatches first', async () => {
  const { call, addEnrolled, approve, check, company } = await hospital();
  const stray = await company.addPerson();
  const { groupId } = await call(groups.add, { groupName: 'Physicians', ...selected(stray) });
  await call(epcs.saveSettings, { physicianGroupId: groupId });
  const [sound, unmapped, outside] = [
    await addEnrolled(),
    await addEnrolled({ emrId: null }),
    await addEnrolled(),
  ];
  await approve(sound, unmapped, outside);
  await call(groups.removeMembers, { groupId, ...selected(outside) });
  const mismatches = async (...people) => {
    const { rows } = await call(evidence.physicians);
    expect([rows[0].mismatch, rows.at(-1).mismatch]).toEqual([expect.any(String), null]);
    return people.map(({ userName }) => rows.find((row) => row.userName === userName).mismatch);
  };
  expect(await mismatches(stray, sound, unmapped, outside)).toEqual([
    'notOnRoster',
    'neverChecked',
    'noEmrId',
    'notInGroup',
  ]);
  await check(sound);
  expect(await mismatches(sound)).toEqual([null]);
  expect(await csvOf(call, evidence.physicians)).toContain(
    `${stray.userName},Zoë Okafor,,,,,,notOnRoster`,
  );
});

test('the evidence pack tells the whole story, holds no secret, and outlives the person', async () => {
  const { call, check, signers, runScheduledTasks, log, ...site } = await hospital();
  const doctor = await site.approve(await site.enrol(await site.addPrescriber()));
  await check(doctor);
  await expectRefusal(check(doctor, [byPassword, byPassword]), 'sameKindOfFactor');
  await call(users.delete, selected(doctor));
  rig.clock.now += 31 * day;
  await runScheduledTasks();
  await expectRefusal(call(users.restore, selected(doctor)), 'restoreExpired');

  const pack = await call(evidence.pack, idOf(doctor));
  expect(pack).toMatchObject({
    ...{ companyName: 'Harbour General', mode: 'institution', tokenModels: [certified] },
    ...{ passedChecks: 1, refusedChecks: 1 },
    prescriber: { fullName: 'Zoë Okafor', npi: doctor.npi, proofing: { photoId: 'passport' } },
    grants: [{ signatures: signers.map(({ uniqueUserId }) => ({ byId: uniqueUserId })) }],
    suspensions: [{ reason: 'accountEnded' }],
  });
  expect([...new Set(pack.records.map(({ event }) => event))]).toEqual(
    `prescriberAdded identityProofed termsSigned factorTested enrolmentAttested listSigned
    signingGranted userDeleted signingSuspended userErased witnessVoided userRestored`.split(/\s+/),
  );
  expect(JSON.stringify(pack)).toContain(doctor.token.serial);
  expect(JSON.stringify(pack)).not.toContain(byPassword.answer);

  await call(evidence.notePackSaved, idOf(doctor));
  const about = { subjectId: doctor.uniqueUserId };
  const records = await log(about);
  expect(records[0].event).toBe('evidenceSaved');
  expect(await csvOf(call, evidence.log, about)).toHaveLength(records.length + 1);
});
