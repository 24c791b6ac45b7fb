import { randomUUID } from 'node:crypto';
import { allOf, policies, type Policy } from '#contract/access/policies';
import { message, refusal } from '#contract/platform/core';
import { caselessKey } from '#service/people/users';
import { handle, type Handler, type ReadContext } from '#service/platform/core';
import { listed, without, withSaved, type Audited, type ChangeRulebook } from './change.ts';
import { applicationNamer, presentRules } from './present-rules.ts';
import { readRulebook, rulesOf, withId, type Rulebook, type StoredPolicy } from './rulebook.ts';

async function policyPresenter(
  context: ReadContext,
  rulebook: Rulebook,
): Promise<(policy: Omit<StoredPolicy, 'id'> & { id: string | null }) => Policy> {
  const named = await applicationNamer(context);
  return ({ id, name, applicationIds }) => ({
    policyId: id,
    name,
    applications: named(applicationIds),
    rules: rulesOf(rulebook, id).length,
  });
}

const applicationsOf = (policy: Policy): string[] => policy.applications.map(({ name }) => name);

const audited = (policy: Policy): Audited => ({
  name: policy.name,
  applications: listed(applicationsOf(policy)),
});

export function applicationPolicyHandlers(change: ChangeRulebook): Handler[] {
  const global = { id: null, name: message('rules', 'globalPolicy'), applicationIds: [] };
  return [
    handle(policies.list, async (_, context) => {
      const rulebook = await readRulebook(context);
      return { rows: [global, ...rulebook.policies].map(await policyPresenter(context, rulebook)) };
    }),

    handle(policies.save, async ({ policyId, ...fields }, context) => {
      const rulebook = await readRulebook(context);
      const present = await policyPresenter(context, rulebook);
      const old = policyId ? withId(rulebook.policies, policyId, 'policyNotFound') : undefined;
      const policy = { id: policyId ?? randomUUID(), ...fields };
      const saved = present(policy);
      // The log names the policy that decided, so none may pass for the global one.
      if (caselessKey(policy.name) === caselessKey(global.name))
        throw refusal('nameTaken', { name: global.name }, 'name');
      for (const { name, applicationIds } of without(rulebook.policies, policy)) {
        const application = saved.applications.find(({ id }) => applicationIds.includes(id))?.name;
        if (application)
          throw refusal('applicationHasPolicy', { application, policy: name }, 'applicationIds');
      }
      await change(context, {
        parts: { policies: withSaved(rulebook.policies, policy) },
        subject: policy,
        before: old && audited(present(old)),
        after: audited(saved),
      });
      return saved;
    }),

    handle(policies.delete, async ({ policyId }, context) => {
      const rulebook = await readRulebook(context);
      const policy = withId(rulebook.policies, policyId, 'policyNotFound');
      context.concerns(policy);
      const governed = applicationsOf((await policyPresenter(context, rulebook))(policy));
      if (governed.length > 0)
        throw refusal('policyGoverns', { name: policy.name, applications: allOf(governed) });

      const lost = await presentRules(context, rulebook, policyId);
      await change(context, {
        parts: {
          policies: without(rulebook.policies, policy),
          rules: rulebook.rules.filter((rule) => rule.policyId !== policyId),
        },
        subject: policy,
        before: { name: policy.name, rules: lost.map((rule) => rule.sentence).join(' ') || null },
      });
    }),
  ];
}
