import { randomUUID } from 'node:crypto';
import { mostRules, policies, type Rule } from '#contract/access/policies';
import { refusal } from '#contract/platform/core';
import { subjectOf, type UserHook } from '#service/people/users';
import { handle, type Handler, type ReadContext, type WriteContext } from '#service/platform/core';
import { shortExportable } from '#service/platform/exports';
import { refuseIfCrowded, without, type Audited, type ChangeRulebook } from './change.ts';
import { presentRules, rulePresenter } from './present-rules.ts';
import {
  policyNameOf,
  readRulebook,
  rulesOf,
  storeRulebook,
  withId,
  type Rulebook,
  type StoredRule,
} from './rulebook.ts';

const audited = ({ name, sentence, position }: Rule): Audited => ({
  name,
  rule: sentence,
  position,
});

async function listRules(
  context: ReadContext,
  { policyId = null }: { policyId?: string | null | undefined },
): Promise<Rule[]> {
  const rulebook = await readRulebook(context);
  if (policyId) withId(rulebook.policies, policyId, 'policyNotFound');
  return presentRules(context, rulebook, policyId);
}

export function ruleHandlers(change: ChangeRulebook): Handler[] {
  /** Puts a new or changed rule at a position in its policy. */
  async function place(
    context: WriteContext,
    rulebook: Rulebook,
    rule: StoredRule,
    position: number | undefined,
  ): Promise<Rule> {
    const siblings = rulesOf(rulebook, rule.policyId);
    const old = siblings.find(({ id }) => id === rule.id);
    const before = old && (await rulePresenter(context, rulebook))(old);
    const others = without(siblings, rule);
    refuseIfCrowded(others, rule, mostRules);

    const index = (position ?? before?.position ?? mostRules) - 1;
    const placed = others.toSpliced(index, 0, rule);
    // Each takes the place of one of its policy's, so that a save with no change changes nothing.
    const rules = rulebook.rules
      .map((each) => (each.policyId === rule.policyId ? (placed.shift() ?? each) : each))
      .concat(placed);
    const after = (await rulePresenter(context, { ...rulebook, rules }))(rule);
    await change(context, {
      parts: { rules },
      subject: rule,
      before: before && audited(before),
      after: audited(after),
      detail: { policy: policyNameOf(rulebook, rule.policyId) },
    });
    return after;
  }

  return [
    handle(policies.rules, async (input, context) => ({ rows: await listRules(context, input) })),

    handle(policies.saveRule, async ({ policyId = null, ruleId, position, ...fields }, context) => {
      const rulebook = await readRulebook(context);
      if (policyId) withId(rulebook.policies, policyId, 'policyNotFound');
      if (ruleId && !rulesOf(rulebook, policyId).some(({ id }) => id === ruleId))
        throw refusal('ruleNotFound');
      return place(
        context,
        rulebook,
        { id: ruleId ?? randomUUID(), policyId, ...fields },
        position,
      );
    }),

    handle(policies.moveRule, async ({ ruleId, position }, context) => {
      const rulebook = await readRulebook(context);
      await place(context, rulebook, withId(rulebook.rules, ruleId, 'ruleNotFound'), position);
    }),

    handle(policies.deleteRule, async ({ ruleId }, context) => {
      const rulebook = await readRulebook(context);
      const rule = withId(rulebook.rules, ruleId, 'ruleNotFound');
      await change(context, {
        parts: { rules: without(rulebook.rules, rule) },
        subject: rule,
        before: audited((await rulePresenter(context, rulebook))(rule)),
        detail: { policy: policyNameOf(rulebook, rule.policyId) },
      });
    }),
  ];
}

export const leaveAllRules: UserHook = async (context, user) => {
  const rulebook = await readRulebook(context);
  const excepting = rulebook.rules.filter(({ exceptUserIds }) => exceptUserIds.includes(user.id));
  if (excepting.length === 0) return;
  const rules = rulebook.rules.map((rule) => ({
    ...rule,
    exceptUserIds: rule.exceptUserIds.filter((id) => id !== user.id),
  }));
  await storeRulebook(context, { ...rulebook, rules });
  for (const rule of excepting) {
    context.audit({
      event: 'ruleSaved',
      subject: rule,
      detail: { policy: policyNameOf(rulebook, rule.policyId) },
      changes: { exception: { before: subjectOf(user).name, after: null } },
    });
  }
};

export const ruleExport = shortExportable(policies.rules, 'rules', listRules, {
  Position: (rule) => rule.position,
  Rule: (rule) => rule.name,
  Says: (rule) => rule.sentence,
});
