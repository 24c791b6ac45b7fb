import { lanyardItself } from '#contract/access/applications';
import { sentenceOf, type Named, type Rule } from '#contract/access/policies';
import { message, refusal, type ErrorName } from '#contract/platform/core';
import { subjectOf } from '#service/people/users';
import { isAmong, type ReadContext } from '#service/platform/core';
import { rulesOf, withId, type Rulebook, type StoredRule } from './rulebook.ts';
import { whyUnreachable } from './unreachable.ts';

/** Returns the function that names some of these, and refuses an id that is none of them. */
function namer(items: readonly Named[], missing: ErrorName): (ids: string[]) => Named[] {
  const names = new Map(items.map(({ id, name }) => [id, name]));
  return (ids) =>
    ids.map((id) => {
      const name = names.get(id);
      if (name === undefined) throw refusal(missing);
      return { id, name };
    });
}

export async function applicationNamer({ db }: ReadContext): Promise<(ids: string[]) => Named[]> {
  const applications = await db.selectFrom('applications').select(['id', 'name']).execute();
  const lanyard = { id: lanyardItself, name: message('rules', 'lanyard') };
  return namer([lanyard, ...applications], 'applicationNotFound');
}

/** Returns the function that puts names to a rule of this rulebook, and so checks its ids too. */
export async function rulePresenter(
  context: ReadContext,
  rulebook: Rulebook,
): Promise<(rule: StoredRule) => Rule> {
  const { db } = context;
  const groupIds = rulebook.rules.flatMap((rule) => rule.groupIds);
  const userIds = rulebook.rules.flatMap((rule) => rule.exceptUserIds);
  const groups = await db
    .selectFrom('groups')
    .select(['id', 'name'])
    .where(isAmong(context, 'id', groupIds))
    .execute();
  const people = await db
    .selectFrom('users')
    .select(['id', 'firstName', 'lastName', 'userName'])
    .where(isAmong(context, 'id', userIds))
    .execute();
  const name = {
    groups: namer(groups, 'groupNotFound'),
    applications: await applicationNamer(context),
    networks: namer(rulebook.networks, 'networkNotFound'),
    people: namer(people.map(subjectOf), 'userNotFound'),
  };

  return (rule) => {
    const named = {
      ...rule,
      groups: name.groups(rule.groupIds),
      applications: name.applications(rule.applicationIds),
      networks: name.networks(rule.networkIds),
      exceptions: name.people(rule.exceptUserIds),
      enrolmentNetworks: name.networks(rule.enrolmentNetworkIds),
      workflow: rule.workflowId
        ? withId(rulebook.workflows, rule.workflowId, 'workflowNotFound')
        : null,
    };
    const position = rulesOf(rulebook, rule.policyId).findIndex(({ id }) => id === rule.id) + 1;
    const unreachable = whyUnreachable(rulebook, rule);
    return { ...named, ruleId: rule.id, position, sentence: sentenceOf(named), unreachable };
  };
}

export async function presentRules(
  context: ReadContext,
  rulebook: Rulebook,
  policyId: string | null,
): Promise<Rule[]> {
  return rulesOf(rulebook, policyId).map(await rulePresenter(context, rulebook));
}
