import { message } from '#contract/platform/core';
import type { Named, Rule } from './rules.ts';

export const anyOf = (names: readonly string[]): string =>
  new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(names);

export const allOf = (names: readonly string[]): string =>
  new Intl.ListFormat('en-GB').format(names);

const namesOf = (list: Named[]): string[] => list.map(({ name }) => name);

type Clause =
  | 'groups'
  | 'applications'
  | 'inside'
  | 'outside'
  | 'browsers'
  | 'systems'
  | 'except'
  | 'enrolment';

function clause(key: Clause, names: string[], join = anyOf): string {
  return names.length > 0 ? message('rules', key, { names: join(names) }) : '';
}

/** What a rule says, in the same words on the screen and in the audit log. */
export function sentenceOf(
  rule: Omit<Rule, 'ruleId' | 'position' | 'name' | 'sentence' | 'unreachable'>,
): string {
  const browsers = rule.browsers.map((browser) => message('browsers', browser));
  const systems = rule.systems.map((system) => message('systems', system));
  const conditions = [
    clause('groups', namesOf(rule.groups)) || message('rules', 'anyone'),
    clause('applications', namesOf(rule.applications)),
    rule.isOutside
      ? clause('outside', namesOf(rule.networks), allOf)
      : clause('inside', namesOf(rule.networks)),
    clause('browsers', browsers),
    clause('systems', systems),
  ];
  const sentence = message('rules', 'sentence', {
    conditions: conditions.filter(Boolean).join(' '),
    action: message('rules', rule.action, { workflow: rule.workflow?.name ?? '…' }),
  });
  const riders = [
    clause('except', namesOf(rule.exceptions)),
    clause('enrolment', namesOf(rule.enrolmentNetworks)),
  ];
  return [sentence, ...riders].filter(Boolean).join(' ');
}
