import { policies } from '#contract/access/policies';

export const whoMayCall = {
  '1 2 3 6 10': `policies.networks policies.workflows policies.list policies.rules policies.try
    policies.administrators`,
  '1 2 10': `policies.saveNetwork policies.deleteNetwork policies.uploadCountryFile
    policies.setCountryFile policies.removeCountryFile policies.saveWorkflow policies.deleteWorkflow
    policies.save policies.delete policies.saveRule policies.moveRule policies.deleteRule
    policies.demandOfAdministrators`,
};

export async function furnish({ call }, { mark: name, groupId, uniqueUserId, applicationIds }) {
  const { networkId } = await call(policies.saveNetwork, { name, ranges: ['10.0.0.0/8'] });
  const { workflowId } = await call(policies.saveWorkflow, { name, first: ['password'] });
  const { policyId } = await call(policies.save, { name, applicationIds });
  const { ruleId } = await call(policies.saveRule, { name, groupIds: [groupId], action: 'allow' });
  return {
    ids: {
      ...{ networkId, workflowId, policyId, ruleId, exceptUserIds: [uniqueUserId] },
      ...{ networkIds: [networkId], enrolmentNetworkIds: [networkId] },
    },
    inputs: {
      'policies.saveNetwork': { networkId, ranges: ['10.0.0.0/8'] },
      'policies.saveWorkflow': { workflowId, first: ['password'] },
      'policies.save': { applicationIds },
      'policies.saveRule': { groupIds: [groupId], action: 'allow' },
      'policies.moveRule': { position: 1 },
      'policies.try': { address: '10.0.0.1' },
      'policies.demandOfAdministrators': { isDemanded: false },
    },
    tries: { 'policies.saveRule': { workflowId: { with: { action: 'demand' } } } },
  };
}
