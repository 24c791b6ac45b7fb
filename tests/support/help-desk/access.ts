export const whoMayCall = {
  '1 2 3 4 5 6 8 10': 'helpDesk.diagnose',
};
