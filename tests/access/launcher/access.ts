export const whoMayCall = {
  '1 2 3 4 5 6 7 8 9 10': `launcher.list launcher.address launcher.open launcher.saveCredential
    launcher.forgetCredential launcher.getOwn launcher.saveOwn launcher.deleteOwn`,
};

export const furnish = (_, { uniqueUserId }) => ({
  ids: { actingFor: uniqueUserId },
  inputs: {
    'launcher.saveCredential': {
      userName: 'newcomer',
      password: 'Theirs',
      origin: 'https://rota.example',
    },
    'launcher.saveOwn': { settings: { kind: 'web', url: 'https://own.example' } },
  },
});
