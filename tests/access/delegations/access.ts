import { applications } from '#contract/access/applications';
import { delegations } from '#contract/access/delegations';

export const whoMayCall = {
  '1 2 3 4 5 6 7 8 9 10': `delegations.own delegations.applications delegations.findDelegates
    delegations.add delegations.edit delegations.delete`,
  '1 2 3 6 10': 'delegations.list',
};

export async function furnish(company, { mark, uniqueUserId, rig }) {
  const owner = await company.session();
  const { applicationId } = await owner(applications.add, {
    name: `${mark} rota`,
    isForEveryone: true,
    settings: { kind: 'oidc', redirectUris: ['https://rota.example/back'] },
  });
  const terms = {
    applicationIds: [applicationId],
    startDate: new Date(rig.clock.now).toISOString(),
    endDate: new Date(rig.clock.now + 86_400_000).toISOString(),
  };
  const delegate = { kind: 'person', id: uniqueUserId };
  const { delegationId } = await owner(delegations.add, { ...terms, delegate });
  return {
    ids: { delegationId, uniqueDelegationList: [delegationId], delegate },
    inputs: {
      'delegations.add': terms,
      'delegations.edit': terms,
      'delegations.applications': { uniqueUserId },
      'delegations.findDelegates': { search: mark },
    },
  };
}
