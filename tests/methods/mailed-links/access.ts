export const whoMayCall = {
  'needs no credential': `links.forgot links.inspect links.resetPassword links.resetPin
    links.activate links.reactivate links.verifyEmail`,
  '1 2 3 4 5 6 7 8 9 10': 'links.sendOwnVerification',
  '1 2 4 5 8 10': 'links.invite links.sendVerification',
};
