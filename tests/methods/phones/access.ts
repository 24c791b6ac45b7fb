import { expect } from 'vitest';
import { phones } from '#contract/methods/phones';
import { enrolApp } from '#tests/rigs/phone.ts';
import { verification } from '#tests/rigs/service.ts';

export const whoMayCall = {
  'needs no credential': `phones.askForFace phones.startSignInEnrolment phones.visualPushNumber
    phones.check phones.open phones.cancel phones.confirmApp phones.sendCode phones.validateCode
    phones.mailLink phones.register phones.waitingPushes phones.answerPush`,
  '1 2 3 4 5 6 7 8 9 10': 'phones.mine phones.startOwnEnrolment phones.removeOwn',
  '1 2 3 4 5 6 8 10': 'phones.list',
  '1 2 4 5 8 10': `phones.startEnrolment phones.replaceLost phones.remove phones.setNumber
    phones.verifyCaller`,
};

export async function furnish({ call }, { uniqueUserId, rig }) {
  await enrolApp(rig, await call(phones.startEnrolment, { uniqueUserId, verification }));
  const [{ phoneId }] = (await call(phones.list, { uniqueUserId })).rows;
  return {
    // A passkey needs a browser, so passkeys.service.test.ts tries another company's.
    ids: { phoneId, passkeyId: phoneId, keptPasskeyIds: [phoneId] },
    values: { mobile: '+13125550199' },
    tries: {
      // The list names the person's own passkeys to spare, and selects nobody else's.
      'phones.replaceLost': {
        keptPasskeyIds: {
          with: { verification },
          gives: expect.objectContaining({ codeId: expect.any(String) }),
        },
      },
    },
  };
}
