export const whoMayCall = {
  '1 2 3 6 10': 'ldapEndpoint.get ldapEndpoint.values',
  '1 10': 'ldapEndpoint.set',
};

export const furnish = () => ({ values: { isOn: false } });
