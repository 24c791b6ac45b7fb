import { expect, test } from 'vitest';
import { policies } from '#contract/access/policies';
import { addApplication, withPassword } from '#tests/access/applications/rig.ts';
import { expectRefusal, password, useService } from '#tests/rigs/service.ts';
import { companyWithNurse } from './rig.ts';

const rig = useService();

async function withOwnPolicy() {
  const company = await companyWithNurse(await rig.newCompany());
  const { verify, applicationId } = await addApplication(rig, company);
  const applicationIds = [applicationId];
  const { policyId } = await company.call(policies.save, { name: 'Charts', applicationIds });
  const networkIds = [await company.network('Site', { ranges: ['10.20.0.0/16'] })];
  const unreachableIn = async (id) =>
    (await company.call(policies.rules, { policyId: id })).rows.map((rule) => rule.unreachable);
  return { ...company, verify, applicationId, applicationIds, policyId, networkIds, unreachableIn };
}

test("an application's policy does not lift a global deny", async () => {
  const { rule, nurse, nurses, networkIds, policyId, verify, trial, applicationId } =
    await withOwnPolicy();
  await rule('Off site', { ...nurses, networkIds, isOutside: true });
  await rule('Anyone', { policyId, action: 'allow' });

  const offSite = { address: '198.51.100.7' };
  await expectRefusal(verify({ ...withPassword(nurse, password), ...offSite }), 'policyDenied');
  expect((await verify(withPassword(nurse, password))).state).toBe('verified');
  const { outcome, rules } = await trial({ applicationId, ...offSite });
  expect([outcome, rules.at(-1).name]).toEqual(['denied', 'Off site']);
});

test('a rule that can never apply says which one stands in its way', async () => {
  const { rule, nurses, networkIds, policyId, applicationIds, unreachableIn, nurse } =
    await withOwnPolicy();
  const allow = { action: 'allow' };
  await rule('But Zoë', { ...allow, ...nurses, exceptUserIds: [nurse.uniqueUserId] });
  await rule('Nurses inside', { ...allow, ...nurses, networkIds });
  await rule('Nurses inside on iOS', { ...nurses, networkIds, systems: ['ios'] });
  await rule('Nurses outside', { ...allow, ...nurses, networkIds, isOutside: true });
  await rule('Nurses', nurses);
  await rule('Charts', { applicationIds });
  expect(await unreachableIn(null)).toEqual([
    null,
    null,
    expect.stringContaining('Nurses inside'),
    null,
    expect.stringMatching(/Nurses inside.*Nurses outside/),
    null,
  ]);

  // Nurses still reach Charts, by the global rules before its deny.
  await rule('Own', { policyId, ...allow });
  await rule('After own', { policyId, ...nurses });
  expect(await unreachableIn(policyId)).toEqual([null, expect.stringContaining('Own')]);
  await rule('Nobody', { applicationIds, position: 1 });
  expect((await unreachableIn(policyId))[0]).toContain('Nobody');
});
