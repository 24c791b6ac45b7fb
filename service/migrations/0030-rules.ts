import { randomUUID } from 'node:crypto';
import type { Database } from '../core/index.ts';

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

const deniesEveryone = (rule: Rule): boolean =>
  rule.policyId === null &&
  rule.action === 'deny' &&
  [rule.groupIds, rule.networkIds, rule.browsers, rule.systems].every(({ length }) => length === 0);

/**
 * A global deny now binds every application. Where one denied everyone, the applications' own rules
 * were the only ways in, so they are copied in front of it. Otherwise the upgrade would shut all out.
 */
function withWaysKeptOpen({ rules, policies }: Rulebook): Rule[] {
  const copied = new Set<string>();
  return rules.flatMap((rule) => {
    if (!deniesEveryone(rule)) return [rule];
    const copies = policies.flatMap((policy) => {
      const applicationIds = policy.applicationIds.filter(
        (id) =>
          !copied.has(id) && (rule.applicationIds.length === 0 || rule.applicationIds.includes(id)),
      );
      applicationIds.forEach((id) => copied.add(id));
      return rules
        .filter((own) => own.policyId === policy.id && applicationIds.length > 0)
        .map((own) => ({
          ...own,
          id: randomUUID(),
          name: `${policy.name}: ${own.name}`.slice(0, 100),
          policyId: null,
          applicationIds,
        }));
    });
    return [...copies, rule];
  });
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
