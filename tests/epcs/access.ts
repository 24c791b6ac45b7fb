import { approvals, enrolmentLine, epcs } from '#contract/epcs';
import { byPassword, newHospital } from './rig.ts';

export const whoMayCall = {
  '1 2 3 4 5 6 7 8 9 10': `epcs.own epcs.checkOwn epcs.ownNewFactors epcs.vouchOwn
    approvals.suspendOwn`,
  '1 2 4 5 6 8 10': `epcs.setUp epcs.roster epcs.prescriber epcs.checkEmrIds epcs.emrIds
    epcs.tryCheck approvals.queue evidence.log evidence.analyses evidence.findings
    evidence.physicians evidence.enrollers evidence.pack evidence.notePackSaved
    approvals.approveChange`,
  '1 2 4 5 8 10': 'approvals.suspend',
  '1 2 4 8 10': `epcs.savePrescriber epcs.removePrescriber epcs.upload epcs.startImport line.list
    line.save line.remove line.checkStation line.queue line.open line.skip line.proof line.startTurn
    line.signTerms line.declineBiometric line.tests line.promptTest line.test line.endTests
    line.attest line.leave`,
  '1 2 10': `epcs.saveSettings epcs.propose epcs.confirm epcs.dropProposal approvals.beginList
    approvals.signList approvals.rejectList approvals.rejectChange approvals.countersign
    evidence.signOff`,
  '1 10': 'epcs.appoint',
};

export async function furnish(company, { mark, uniqueUserId, groupId, rig, isTarget }) {
  const { call, addActive, addEnrolled, begin, signers, ...site } = await newHospital(rig, company);
  await site.addPrescriber({ emrId: mark }, { uniqueUserId });
  const doctor = await addActive();
  await call(approvals.suspend, { uniqueUserId: doctor.uniqueUserId, note: mark });
  const [{ suspensionId }] = (await call(approvals.queue)).suspensions;
  const listed = await addEnrolled();
  const listId = await begin([listed]);
  const line = { name: mark, groupId, steps: ['badge'], part: 'face' };
  const { lineId } = await call(enrolmentLine.save, line);
  const { turnId } = await site.startTurn(doctor);
  // An open proposal would refuse another before its people are looked at.
  if (isTarget)
    await signers[0].call(epcs.propose, { rules: site.rules(), answers: signers[0].answers() });
  const proposalId = (await call(epcs.setUp)).proposal?.proposalId;

  const answers = [byPassword, { factor: 'hardwareToken', answer: '123456' }];
  const rules = site.rules();
  const signed =
    'epcs.confirm epcs.checkOwn approvals.signList approvals.countersign approvals.beginList';
  return {
    ids: {
      ...{ suspensionId, listId, lineId, turnId, proposalId },
      ...{ enrollerGroupId: groupId, physicianGroupId: groupId, except: [uniqueUserId] },
      prescribers: [await site.shown(listed)],
      seats: site.rules().seats,
    },
    values: {
      ...{ mode: 'institution', tokenModels: [], laboratoryReports: [], registrations: [] },
      ...{ note: 'A note', signatures: 1, emrIds: ['E1'], steps: ['badge'], step: 'badge' },
      ...{ isSkipped: true, day: '2031-03-03', isIncident: false },
      ...{ part: 'face', signature: 'A. Nurse', version: 1, factor: 'pin', answer: '482913' },
    },
    inputs: {
      ...Object.fromEntries(signed.split(' ').map((name) => [name, { answers }])),
      'approvals.approveChange': { kind: 'dates', version: 1, answers },
      'approvals.rejectChange': { kind: 'dates' },
      'epcs.vouchOwn': { ...byPassword, shown: ['pin'] },
      'epcs.propose': { rules, answers },
      'epcs.tryCheck': { factors: ['password', 'hardwareToken'] },
      'evidence.findings': { kind: 'accessChanges' },
      'line.promptTest': { factor: 'face' },
      'evidence.log': { subjectId: uniqueUserId },
    },
    // The stranger has no rules yet, and so is the one whose seats are looked at.
    tries: { 'epcs.appoint': { seats: { gives: 'epcsRulesSet' } } },
  };
}
