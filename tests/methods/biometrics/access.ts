import { deviceDataFor } from './samples.ts';
import { atStation } from './rig.ts';

export const whoMayCall = {
  'needs no credential': 'biometrics.waiting biometrics.challengePrompt biometrics.answerPrompt',
  '1 2 3 4 5 6 7 8 9 10': `biometrics.settings biometrics.isStationAllowed
    biometrics.consentDocument biometrics.mine biometrics.withdrawOwn biometrics.startOwnEnrolment
    biometrics.signConsent biometrics.cancelEnrolment biometrics.challengeEnrolment
    biometrics.process`,
  '1 2 3 4 5 6 8 10': 'biometrics.status',
  '1 2 4 5 6 8 10': 'biometrics.stations biometrics.consents biometrics.receipts',
  '1 2 4 5 8 10': `biometrics.remove biometrics.withdraw biometrics.startEnrolment
    biometrics.checkAtDesk`,
  '1 2 10': `biometrics.saveSettings biometrics.saveFaceVerification biometrics.setStation
    biometrics.saveConsentDocument biometrics.resetConsentDocument`,
};

export async function furnish(company, { uniqueUserId, rig }) {
  const desk = await atStation(rig, company);
  // The second replaces the first, which leaves a receipt.
  for (const who of [1, 2]) await desk.enrol({ uniqueUserId }, 'face', who);
  const enrolment = await desk.start(await company.addPerson());
  await desk.sign(enrolment);
  const challenge = await desk.challenge(enrolment);
  const capture = { processType: 'enroll', deviceData: deviceDataFor(challenge, 3) };
  return {
    ids: { challengeId: challenge.challengeId },
    // The caller is at no station. enrolment.service.test.ts tries another company's station.
    tries: {
      'biometrics.process': { challengeId: { with: capture, gives: 'stationMayNotCapture' } },
    },
    values: {
      part: 'face',
      language: 'en',
      isAllowed: false,
      enableFaceVerify: false,
      wording: 'Our notice',
      version: 1,
      text: 'Our notice',
      signature: 'A. Nurse',
    },
    inputs: {
      'biometrics.checkAtDesk': { kind: 'face' },
      'biometrics.process': { authenticationId: 2, processType: 'deactivate', uniqueUserId },
    },
  };
}
