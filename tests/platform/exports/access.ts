export const whoMayCall = {
  '1 2 4 6 10': 'exports.start',
};

export const furnish = () => ({ values: { list: 'users.list', format: 'csv' } });
