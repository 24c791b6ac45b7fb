export const whoMayCall = {
  '1 2 3 4 5 6 8 10': 'groups.list groups.get groups.members groups.ofUser',
  '1 2 4 10': 'groups.add groups.edit groups.addMembers groups.removeMembers groups.delete',
};

export const furnish = () => ({ values: { groupName: 'New' } });
