import { phones } from '#contract/methods/phones';
import { security } from '#contract/sign-in/alerts';
import { storeAlert } from '#service/sign-in/alerts';
import { enrolApp } from '#tests/rigs/phone.ts';
import { pin, verification } from '#tests/rigs/service.ts';

export const whoMayCall = {
  'needs no credential': `factors.promptState sessions.remaining sessions.prompt sessions.choosePin
    sessions.goOn phones.startSignInEnrolment
    security.requestUnlock phones.visualPushNumber phones.check phones.open phones.cancel
    phones.confirmApp phones.sendCode phones.validateCode phones.mailLink phones.register
    phones.waitingPushes phones.answerPush passkeys.beginSignIn passkeys.options passkeys.respond
    links.forgot links.inspect links.resetPassword links.resetPin links.activate links.reactivate
    links.verifyEmail`,

  '1 2 3 4 5 6 7 8 9 10': `sessions.freshFactors sessions.promptMe phones.mine
    phones.startOwnEnrolment phones.removeOwn passkeys.mine passkeys.removeOwn passkeys.preference
    passkeys.setPreference passkeys.beginConfirmation passkeys.beginEnrolment
    passkeys.finishEnrolment links.sendOwnVerification selfService.sessions selfService.endSessions
    selfService.activity selfService.setPin selfService.removeAddress selfService.badges
    selfService.enrolBadge selfService.reportBadgeLost`,

  '1 2 3 4 5 6 8 10': 'phones.list passkeys.list',

  '1 2 4 5 8 10': `phones.startEnrolment phones.replaceLost phones.remove phones.setNumber
    phones.verifyCaller passkeys.remove recovery.issueTemporaryCode links.invite
    links.sendVerification`,

  '1 2 4 5 6 10': 'security.list',

  '1 2 4 5 10': 'security.resolve',

  '1 10': 'recovery.codesLeft recovery.createCodes',
};

export async function furnish({ call, caller }, { uniqueUserId, rig }) {
  await enrolApp(rig, await call(phones.startEnrolment, { uniqueUserId, verification }));
  const [{ phoneId }] = (await call(phones.list, { uniqueUserId })).rows;
  await rig.runtime.transact(caller, undefined, (context) =>
    storeAlert(context, { kind: 'fraud', user: { id: uniqueUserId } }),
  );
  const [{ alertId }] = (await call(security.list)).rows;
  return {
    // A passkey needs a browser, so tests/methods/passkeys tries another company's.
    ids: { phoneId, alertId, passkeyId: phoneId },
    others: {
      note: 'Seen',
      mobile: '+13125550199',
      newPin: pin,
      showsPrompt: true,
      codeChallenge: 'A'.repeat(43),
    },
    exceptions: { 'selfService.removeAddress': { factor: 'sms' } },
  };
}
