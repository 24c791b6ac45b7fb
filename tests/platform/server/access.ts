export const whoMayCall = {
  'needs no credential': 'server.isShared',
  '1 2 3 4 5 6 7 8 9 10': 'server.updateNotice',
  '1 2 6 10': 'server.failedTasks',
  '1 10': 'server.details server.share server.clock server.confirmClock',
};

export const furnish = () => ({ values: { isOn: false, now: '2031-03-04T09:00:00Z' } });
