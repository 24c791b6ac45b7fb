import { randomUUID } from 'node:crypto';
import type { Database } from '#service/platform/core';

type Conditions = 'groupIds' | 'applicationIds' | 'networkIds' | 'browsers' | 'systems';

interface Rule extends Record<Conditions, string[]> {
  id: string;
  name: string;
  policyId: string | null;
  action: string;
}

interface Rulebook {
  rules: Rule[];
  policies: { id: string; name: string; applicationIds: string[] }[];
}

const covers = ({ applicationIds }: Rule, id: string): boolean =>
  applicationIds.length === 0 || applicationIds.includes(id);

const deniesEveryone = (rule: Rule): boolean =>
  rule.policyId === null &&
  rule.action === 'deny' &&
  [rule.groupIds, rule.networkIds, rule.browsers, rule.systems].every(({ length }) => length === 0);

const copyOf = (rule: Rule, changes: Partial<Rule>): Rule => ({
  ...rule,
  id: randomUUID(),
  ...changes,
});

/**
 * A global deny now binds every application. Where one denied everyone, the applications' own rules
 * were the only ways in, so they are copied in front of it. Otherwise the upgrade would shut all out.
 * Each such policy then ends as the global one did, so that deleting either copy closes the way.
 */
function withWaysKeptOpen({ rules, policies }: Rulebook): Rule[] {
  const copied = new Set<string>();
  const endings: Rule[] = [];
  const upgraded = rules.flatMap((rule, position) => {
    if (!deniesEveryone(rule)) return [rule];
    const copies = policies.flatMap((policy) => {
      const applicationIds = policy.applicationIds.filter(
        (id) => !copied.has(id) && covers(rule, id),
      );
      const own = rules.filter(({ policyId }) => policyId === policy.id);
      if (applicationIds.length === 0 || own.length === 0) return [];
      applicationIds.forEach((id) => copied.add(id));

      // A policy's rules cannot name some of its applications and not others.
      const coversAll = (global: Rule): boolean =>
        policy.applicationIds.every((id) => covers(global, id));
      const before = rules
        .slice(0, position)
        .filter((global) => global.policyId === null && global.action !== 'deny')
        .filter((global) => applicationIds.some((id) => covers(global, id)));
      if ([...before, rule].every(coversAll))
        endings.push(
          ...[...before, rule].map((global) =>
            copyOf(global, { policyId: policy.id, applicationIds: [] }),
          ),
        );

      return own.map((one) =>
        copyOf(one, {
          name: `${policy.name}: ${one.name}`.slice(0, 100),
          policyId: null,
          applicationIds,
        }),
      );
    });
    return [...copies, rule];
  });
  return [...upgraded, ...endings];
}

export async function rules({ installation }: Database): Promise<void> {
  for (const row of await installation.selectFrom('rulebooks').selectAll().execute()) {
    const stored = JSON.parse(row.rulebook) as Rulebook;
    const upgraded = withWaysKeptOpen(stored).map((rule) => ({ ...rule, enrolmentNetworkIds: [] }));
    await installation
      .updateTable('rulebooks')
      .set({ revision: randomUUID(), rulebook: JSON.stringify({ ...stored, rules: upgraded }) })
      .where('companyId', '=', row.companyId)
      .execute();
  }
}
