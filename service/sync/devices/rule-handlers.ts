import { randomUUID } from 'node:crypto';
import { message, refusal } from '#contract/platform/core';
import { desktopAccess, mostAccessRules, type AccessRule } from '#contract/sync/devices';
import { findGroup, noteUses } from '#service/people/groups';
import { caselessKey } from '#service/people/users';
import {
  changesBetween,
  handle,
  upsert,
  type DetailValue,
  type Handler,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import { findWorkstationGroup } from './groups.ts';
import { readRules, type Rule } from './rule.ts';

/** Refuses a rule that names a group which is not there. */
async function presentRule(context: ReadContext, rule: Rule): Promise<AccessRule> {
  const shown: AccessRule = { ...rule, accessRuleId: rule.id, groups: [], workstationGroups: [] };
  for (const id of rule.groupIds) shown.groups.push(await findGroup(context, id));
  for (const id of rule.workstationGroupIds)
    shown.workstationGroups.push(await findWorkstationGroup(context, id));
  return shown;
}

async function audited(context: ReadContext, rule: Rule): Promise<Record<string, DetailValue>> {
  const { name, groups, workstationGroups, tapSignsOut } = await presentRule(context, rule);
  const names = (list: { name: string }[]): string => list.map((one) => one.name).join(', ');
  const people = names(groups) || message('devices', 'everyone');
  return { name, who: people, workstationGroups: names(workstationGroups), tapSignsOut };
}

async function noteRuleUses(context: WriteContext): Promise<void> {
  const uses = (await readRules(context)).flatMap(({ name, groupIds, workstationGroupIds }) =>
    [...groupIds, ...workstationGroupIds].map((usedId) => ({
      usedId,
      usedBy: message('devices', 'usedByRule', { name }),
    })),
  );
  await noteUses(context, 'devices', uses);
}

function ruleAmong(rules: Rule[], id: string): Rule {
  const rule = rules.find((one) => one.id === id);
  if (!rule) throw refusal('accessRuleNotFound');
  return rule;
}

export const ruleHandlers: Handler[] = [
  handle(desktopAccess.rules, async (_, context) => {
    const rows: AccessRule[] = [];
    for (const rule of await readRules(context)) rows.push(await presentRule(context, rule));
    return { rows };
  }),

  handle(desktopAccess.saveRule, async ({ accessRuleId, ...given }, context) => {
    const rules = await readRules(context);
    const before = accessRuleId ? await audited(context, ruleAmong(rules, accessRuleId)) : {};
    const id = accessRuleId ?? randomUUID();
    const wanted = { ...given, groupIds: [...new Set(given.groupIds)] };
    const after = await audited(context, { ...wanted, id });
    const others = rules.filter((rule) => rule.id !== id);
    if (others.some(({ name }) => caselessKey(name) === caselessKey(given.name)))
      throw refusal('accessRuleNameTaken', { name: given.name }, 'name');
    if (others.length >= mostAccessRules)
      throw refusal('tooManyAccessRules', { limit: mostAccessRules });

    const settings = JSON.stringify(wanted);
    await upsert(context.db, 'accessRules', ['id'], { id, settings });
    await noteRuleUses(context);
    context.audit({ subject: { id, name: given.name }, changes: changesBetween(before, after) });
    return { accessRuleId: id };
  }),

  handle(desktopAccess.deleteRule, async ({ accessRuleId }, context) => {
    const rule = ruleAmong(await readRules(context), accessRuleId);
    const { who, workstationGroups } = await audited(context, rule);
    await context.db.deleteFrom('accessRules').where('id', '=', rule.id).execute();
    await noteRuleUses(context);
    context.audit({ subject: rule, detail: { who, workstationGroups } });
  }),
];
