import { categories } from '../../../contract/applications/index.ts';

export const whoMayCall = {
  'needs no credential': 'applications.verify',

  '1 2 3 4 5 6 7 8 9 10': 'applications.icon',

  '1 2 3 6 10': `applications.list applications.get applications.credential applications.assignments
    categories.list`,

  '1 2 3 10': `applications.add applications.edit applications.setStatus applications.delete
    applications.resetSecret applications.assign applications.unassign categories.save
    categories.delete`,
};

export async function furnish({ call }, { mark, groupId }) {
  const { categoryId } = await call(categories.save, { categoryName: mark });
  return {
    ids: { categoryId },
    others: { categoryName: 'New' },
    exceptions: {
      'applications.setStatus': { status: 'inactive' },
      'applications.assign': { groupIds: [groupId] },
      'applications.unassign': { groupIds: [groupId] },
      'categories.save': { categoryId },
    },
  };
}
