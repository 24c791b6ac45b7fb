export const whoMayCall = {
  'needs no credential': 'setup.createFirstOwner',
};
