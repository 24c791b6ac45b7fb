// A company's networks, workflows and policies are one document. A sign-in then finds it
// in memory, and a change can be tried on the owners before it is stored.
import { randomUUID } from 'node:crypto';
import type { CountryFile, Network, ruleFields, Workflow } from '#contract/access/policies';
import { message, refusal, type ErrorName, type z } from '#contract/platform/core';
import { noteUses, type Use } from '#service/people/groups';
import { lookup, type ReadContext, type WriteContext } from '#service/platform/core';

export type StoredNetwork = Omit<Network, 'networkId' | 'rules'> & { id: string };

export type StoredWorkflow = Omit<Workflow, 'workflowId' | 'rules'> & { id: string };

export interface StoredPolicy {
  id: string;
  name: string;
  applicationIds: string[];
}

export type StoredRule = Omit<z.output<typeof ruleFields>, 'ruleId' | 'policyId' | 'position'> & {
  id: string;
  /** Null for the global policy. */
  policyId: string | null;
};

/** Shared between requests, and so never changed in place. */
export interface Rulebook {
  readonly networks: readonly StoredNetwork[];
  readonly workflows: readonly StoredWorkflow[];
  readonly policies: readonly StoredPolicy[];
  /** Those of one policy stand in the order in which they are read. */
  readonly rules: readonly StoredRule[];
  readonly countryFile: (CountryFile & { id: string }) | null;
  /** Administrators need two factors at the embedded console too. */
  readonly demandsOfAdministrators: boolean;
  /** People with an address in one of these must sign in through an identity provider. */
  readonly providerDomains: readonly string[];
}

declare module '#service/platform/core' {
  interface CompanyTables {
    rulebooks: { revision: string; rulebook: string };
  }
}

const blank: Rulebook = {
  networks: [],
  workflows: [],
  policies: [],
  rules: [],
  countryFile: null,
  demandsOfAdministrators: false,
  providerDomains: [],
};

export const readRulebook: (context: ReadContext) => Promise<Rulebook> = lookup(
  (db) => db.selectFrom('rulebooks').select('rulebook'),
  ([stored]) => ({ ...blank, ...(JSON.parse(stored?.rulebook ?? '{}') as Partial<Rulebook>) }),
);

export function policyNameOf({ policies }: Rulebook, policyId: string | null): string {
  return policies.find(({ id }) => id === policyId)?.name ?? message('rules', 'globalPolicy');
}

export const rulesOf = ({ rules }: Rulebook, policyId: string | null): StoredRule[] =>
  rules.filter((rule) => rule.policyId === policyId);

export function withId<Item extends { id: string }>(
  items: readonly Item[],
  id: string,
  missing: ErrorName,
): Item {
  const found = items.find((item) => item.id === id);
  if (!found) throw refusal(missing);
  return found;
}

function usesIn(rulebook: Rulebook): Use[] {
  const byRules = rulebook.rules.flatMap((rule) => {
    const policy = policyNameOf(rulebook, rule.policyId);
    const usedBy = message('rules', 'usedByRule', { rule: rule.name, policy });
    const used = [
      rule.groupIds,
      rule.applicationIds,
      rule.networkIds,
      rule.enrolmentNetworkIds,
      rule.workflowId ?? [],
    ];
    return [...new Set(used.flat())].map((usedId) => ({ usedId, usedBy }));
  });
  const byPolicies = rulebook.policies.flatMap(({ name: policy, applicationIds }) => {
    const usedBy = message('rules', 'usedByPolicy', { policy });
    return applicationIds.map((usedId) => ({ usedId, usedBy }));
  });
  const byNetworks = rulebook.networks.flatMap(({ name: network, countries }) =>
    rulebook.countryFile && countries.length > 0
      ? { usedId: rulebook.countryFile.id, usedBy: message('rules', 'usedByNetwork', { network }) }
      : [],
  );
  return [...byRules, ...byPolicies, ...byNetworks];
}

export async function storeRulebook(context: WriteContext, rulebook: Rulebook): Promise<void> {
  const row = { revision: randomUUID(), rulebook: JSON.stringify(rulebook) };
  await context.db.deleteFrom('rulebooks').execute();
  await context.db.insertInto('rulebooks').values(row).execute();
  await noteUses(context, 'policies', usesIn(rulebook));
}
