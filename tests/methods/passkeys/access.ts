import { pin } from '#tests/rigs/service.ts';

export const whoMayCall = {
  'needs no credential': 'passkeys.beginSignIn passkeys.options passkeys.respond',
  '1 2 3 4 5 6 7 8 9 10': `passkeys.mine passkeys.removeOwn passkeys.preference
    passkeys.setPreference passkeys.beginConfirmation passkeys.beginEnrolment
    passkeys.finishEnrolment`,
  '1 2 3 4 5 6 8 10': 'passkeys.list',
  '1 2 4 5 8 10': 'passkeys.remove',
};

export const furnish = () => ({
  values: { showsPrompt: true, codeChallenge: 'A'.repeat(43), answer: pin },
});
