import { password, pin } from '#tests/rigs/service.ts';

export const whoMayCall = {
  'needs no credential': `sessions.signIn sessions.answer sessions.choosePassword sessions.refresh
    sessions.remaining sessions.prompt sessions.choosePin sessions.goOn`,
  '1 2 3 4 5 6 7 8 9 10': `sessions.signOut sessions.operator sessions.idleness sessions.keepAlive
    sessions.changePassword sessions.confirmIdentity sessions.freshFactors sessions.promptMe`,
  '1 2 4 5 10': 'sessions.endAll',
};

export const furnish = () => ({
  values: { factor: 'pin', answer: pin, currentPassword: 'Not it', newPassword: `${password}!` },
});
