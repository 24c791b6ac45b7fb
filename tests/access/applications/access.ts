import { applications, categories } from '#contract/access/applications';

export const whoMayCall = {
  'needs no credential': 'applications.verify',
  '1 2 3 4 5 6 7 8 9 10': 'applications.icon',
  '1 2 3 6 10': `applications.list applications.get applications.credential applications.assignments
    categories.list`,
  '1 2 3 10': `applications.add applications.edit applications.setStatus applications.delete
    applications.resetSecret applications.assign applications.unassign categories.save
    categories.delete`,
};

export async function furnish({ call, session }, { mark, groupId }) {
  const owner = await session();
  const { categoryId } = await call(categories.save, { categoryName: mark });
  const { applicationId } = await owner(applications.add, { name: mark });
  return {
    ids: { categoryId, applicationId, applicationIds: [applicationId] },
    values: { categoryName: 'New', status: 'inactive' },
    inputs: {
      'applications.assign': { groupIds: [groupId] },
      'applications.unassign': { groupIds: [groupId] },
      'categories.save': { categoryId },
    },
  };
}
