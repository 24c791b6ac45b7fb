// Finds rules that can never decide anything. Groups and networks are compared by name, not by content.
import { allOf } from '#contract/access/policies';
import { message } from '#contract/platform/core';
import { rulesOf, type Rulebook, type StoredRule } from './rulebook.ts';

const isWithin = (inner: readonly string[], outer: readonly string[]): boolean =>
  inner.every((item) => outer.includes(item));

/** An empty list is no condition, and so is the widest. */
const spans = (wide: readonly string[], narrow: readonly string[]): boolean =>
  wide.length === 0 || (narrow.length > 0 && isWithin(narrow, wide));

function spansAllButNetworks(wide: StoredRule, narrow: StoredRule): boolean {
  const lists = ['groupIds', 'applicationIds', 'browsers', 'systems'] as const;
  return (
    lists.every((list) => spans(wide[list], narrow[list])) &&
    isWithin(wide.exceptUserIds, narrow.exceptUserIds)
  );
}

function spansNetworks(wide: StoredRule, narrow: StoredRule): boolean {
  if (wide.networkIds.length === 0) return true;
  if (wide.isOutside) return narrow.isOutside && isWithin(wide.networkIds, narrow.networkIds);
  return !narrow.isOutside && spans(wide.networkIds, narrow.networkIds);
}

/** The one of `earlier` that fits whenever `rule` does, or two that between them fit every address. */
function coverOf(rule: StoredRule, earlier: StoredRule[]): StoredRule[] | undefined {
  const wide = earlier.filter((other) => spansAllButNetworks(other, rule));
  const one = wide.find((other) => spansNetworks(other, rule));
  if (one) return [one];

  for (const outside of wide.filter(({ isOutside }) => isOutside)) {
    const inside = wide.find(
      (other) => !other.isOutside && isWithin(outside.networkIds, other.networkIds),
    );
    if (inside) return wide.filter((other) => other === inside || other === outside);
  }
  return undefined;
}

/** The rules of another policy that would decide in its place. */
function rivalsOf(rulebook: Rulebook, rule: StoredRule): StoredRule[] {
  const governing = rulebook.policies.filter(
    ({ applicationIds }) =>
      rule.applicationIds.length > 0 && isWithin(rule.applicationIds, applicationIds),
  );
  if (rule.policyId === null)
    return rule.action === 'deny' ? [] : governing.flatMap(({ id }) => rulesOf(rulebook, id));

  // Past the first global rule that lets anyone in, a deny may not be the one that fits.
  const global = rulesOf(rulebook, null);
  const end = global.findIndex(
    ({ action, applicationIds }) =>
      action !== 'deny' &&
      (applicationIds.length === 0 ||
        applicationIds.some((id) => rule.applicationIds.includes(id))),
  );
  return global.slice(0, end < 0 ? undefined : end).filter(({ action }) => action === 'deny');
}

export function whyUnreachable(rulebook: Rulebook, stored: StoredRule): string | null {
  const own = rulebook.policies.find(({ id }) => id === stored.policyId);
  if (own?.applicationIds.length === 0) return message('rules', 'unreachableUnused');

  const rule = own ? { ...stored, applicationIds: own.applicationIds } : stored;
  const siblings = rulesOf(rulebook, rule.policyId);
  const earlier = siblings.slice(
    0,
    siblings.findIndex(({ id }) => id === rule.id),
  );
  const cover = coverOf(rule, earlier) ?? coverOf(rule, rivalsOf(rulebook, rule));
  return cover
    ? message('rules', 'unreachable', { names: allOf(cover.map(({ name }) => `“${name}”`)) })
    : null;
}
