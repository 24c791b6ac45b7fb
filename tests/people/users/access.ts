export const whoMayCall = {
  '1 2 3 4 5 6 7 8 9 10': 'users.chooseLanguage',
  '1 2 3 4 5 6 8 10': 'users.list users.counts users.get users.checkName',
  '1 2 4 5 8 10': 'users.add users.edit',
  '1 2 4 5 10': 'users.setLock',
  '1 2 4 10': 'users.setStatus users.delete users.restore users.offboard',
  '1 2 6 10': 'users.administrators users.permissions',
  '1 2 10': 'users.giveRole',
};

export const furnish = () => ({
  values: { userName: 'newcomer', firstName: 'New', status: 0, language: 'en' },
  // The id only names whose own user name does not count as taken.
  tries: { 'users.checkName': { uniqueUserId: { gives: { isAvailable: true } } } },
});
