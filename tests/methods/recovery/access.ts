export const whoMayCall = {
  '1 2 4 5 8 10': 'recovery.issueTemporaryCode',
  '1 10': 'recovery.codesLeft recovery.createCodes',
};
