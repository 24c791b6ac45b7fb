export const whoMayCall = {
  '1 2 3 6 10': 'signInLog.ofApplication',
  '1 2 5 6 10': 'signInLog.list signInLog.get',
};
