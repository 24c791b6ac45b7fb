import { applications } from '#contract/access/applications';
import { policies } from '#contract/access/policies';

export const whoMayCall = {
  '1 2 3 6 10': `policies.networks policies.workflows policies.list policies.rules policies.try
    policies.administrators`,

  '1 2 10': `policies.saveNetwork policies.deleteNetwork policies.uploadCountryFile
    policies.setCountryFile policies.removeCountryFile policies.saveWorkflow policies.deleteWorkflow
    policies.save policies.delete policies.saveRule policies.moveRule policies.deleteRule
    policies.demandOfAdministrators`,

  '1 2 5 6 10': 'signInLog.list signInLog.get',
};

export async function furnish({ call, session, caller }, { mark: name, groupId, rig }) {
  const { applicationId } = await (await session())(applications.add, { name });
  const { networkId } = await call(policies.saveNetwork, { name, ranges: ['10.0.0.0/8'] });
  const { workflowId } = await call(policies.saveWorkflow, { name, first: ['password'] });
  const { policyId } = await call(policies.save, { name, applicationIds: [applicationId] });
  const { ruleId } = await call(policies.saveRule, { name, groupIds: [groupId], action: 'allow' });
  // The intruder signs in for each operation, and must have no sign-in of the number that is tried.
  await rig.runtime.transact(caller, 'accessRefused', async ({ audit }) => {
    for (let count = 0; count < 1000; count += 1) audit({});
  });
  return {
    ids: { applicationId, networkId, workflowId, policyId, ruleId },
    exceptions: {
      'policies.saveNetwork': { networkId, ranges: ['10.0.0.0/8'] },
      'policies.saveWorkflow': { workflowId, first: ['password'] },
      'policies.save': { applicationIds: [applicationId] },
      'policies.saveRule': { groupIds: [groupId], action: 'allow' },
      'policies.moveRule': { position: 1 },
      'policies.try': { address: '10.0.0.1' },
      'policies.demandOfAdministrators': { isDemanded: false },
    },
  };
}
