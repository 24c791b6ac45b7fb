export const whoMayCall = {
  '1 2 3 4 5 6 7 8 9 10': 'notifications.list notifications.markRead',
};

export const furnish = () => ({ values: { uniqueNotificationId: 1 } });
