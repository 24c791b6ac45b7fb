import { policies } from '#contract/access/policies';
import { groups } from '#contract/people/groups';
import { uploadPartSize } from '#contract/platform/jobs';
import { password, selected } from '#tests/rigs/service.ts';

/** A company with a nurse in the group Nurses, and short ways to write its rulebook. */
export async function companyWithNurse(company) {
  const { call } = company;
  const nurse = await company.addPerson({ userName: 'zokafor', secrets: { password } });
  const { groupId } = await call(groups.add, { groupName: 'Nurses', ...selected(nurse) });
  return {
    ...company,
    nurse,
    nurses: { groupIds: [groupId] },
    rule: (name, fields) => call(policies.saveRule, { name, action: 'deny', ...fields }),
    network: async (name, fields) =>
      (await call(policies.saveNetwork, { name, ...fields })).networkId,
    async demanding(name, second, first = ['password']) {
      const { workflowId } = await call(policies.saveWorkflow, { name, first, second });
      return { action: 'demand', workflowId };
    },
    trial: (input) =>
      call(policies.try, { uniqueUserId: nurse.uniqueUserId, address: '10.20.4.17', ...input }),
    async setCountryFile(bytes, fileName = 'countries.mmdb') {
      let fileId;
      for (let start = 0; !fileId || start < bytes.length; start += uploadPartSize) {
        const content = bytes.toString('base64', start, start + uploadPartSize);
        const part = { fileId, fileName, size: bytes.length, start, content };
        ({ fileId } = await call(policies.uploadCountryFile, part));
      }
      return call(policies.setCountryFile, { fileId });
    },
  };
}
