import { categories } from '#contract/access/applications';
import { sessionReport } from '#contract/access/session-report';
import { sso } from '#contract/access/sso';

export const whoMayCall = {
  'needs no credential':
    'applications.verify signOns.inspect signOns.proceed signOns.whoIsHere signOns.leave',

  '1 2 3 4 5 6 7 8 9 10': 'applications.icon',

  '1 2 3 6 10': `applications.list applications.get applications.credential applications.assignments
    categories.list sso.addresses sso.oidcValues sso.samlValues sso.readMetadata sso.keys
    ldapEndpoint.get ldapEndpoint.values signInLog.ofApplication`,

  '1 2 4 5 6 10': 'sessionReport.list',

  '1 2 4 5 10': 'sessionReport.end sessionReport.endMatching',

  '1 2 3 4 5 6 8 10': 'dashboard.applications',

  '1 10': 'ldapEndpoint.set',

  '1 2 3 10': `applications.add applications.edit applications.setStatus applications.delete
    applications.resetSecret applications.assign applications.unassign categories.save
    categories.delete sso.prepareKey sso.activateKey sso.deleteKey`,
};

export async function furnish({ call, session }, { mark, groupId }) {
  const { categoryId } = await call(categories.save, { categoryName: mark });
  const { keyId } = await (await session())(sso.prepareKey, { use: 'oidc' });
  const [{ sessionId }] = (await call(sessionReport.list)).rows;
  return {
    ids: { categoryId, sessionId },
    others: { categoryName: 'New' },
    exceptions: {
      'applications.setStatus': { status: 'inactive' },
      'applications.assign': { groupIds: [groupId] },
      'applications.unassign': { groupIds: [groupId] },
      'sso.readMetadata': { metadata: '<a/>' },
      'sso.prepareKey': { use: 'oidc' },
      'sso.activateKey': { keyId },
      'sso.deleteKey': { keyId },
      'ldapEndpoint.set': { isOn: false },
      'sessionReport.endMatching': { kind: 'browser' },
      'categories.save': { categoryId },
    },
  };
}
