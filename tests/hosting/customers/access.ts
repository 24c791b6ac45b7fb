export const whoMayCall = {
  'needs no credential': 'signUp.ask signUp.inspect signUp.finish',
  '1 2 3 4 5 6 7 8 9 10': 'switching.standing switching.leave',
  '1 10': `accounts.list accounts.choices accounts.create accounts.inviteOwner accounts.edit
    accounts.setStatus accounts.delete accounts.restore accounts.msps accounts.linked
    switching.enter signUp.settings signUp.saveSettings`,
};

export function furnish({ companyHostName }) {
  const theirs = { hostName: companyHostName, ownerAccess: 'mail' };
  const { hostName } = theirs;
  const onlyTheOperator = { mspHostName: { gives: 'forbidden' } };
  return {
    tries: { 'accounts.create': onlyTheOperator, 'accounts.linked': onlyTheOperator },
    ids: { mspHostName: hostName },
    values: { firstName: 'New', userName: 'newcomer', status: 0 },
    inputs: {
      'accounts.create': { ...theirs, companyName: 'New', email: 'new@harbour.example' },
      'accounts.inviteOwner': theirs,
      'accounts.edit': { hostName },
      'accounts.setStatus': { hostName },
      'accounts.delete': { hostName, companyName: 'Harbour General' },
      'accounts.restore': { hostName },
      'switching.enter': { companyHostName },
      'signUp.saveSettings': { isOpen: true },
    },
  };
}
