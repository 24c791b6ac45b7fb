import { lanyardItself } from '#contract/access/applications';
import type { Device, Misfit } from '#contract/access/policies';
import { message } from '#contract/platform/core';
import { findApplication } from '#service/access/applications';
import { groupsOfPerson } from '#service/people/groups';
import type { UserRow } from '#service/people/users';
import type { ReadContext } from '#service/platform/core';
import {
  defaultRuling,
  type Ruling,
  type SignInPolicy,
  type Situation,
} from '#service/sign-in/decision';
import { isInRange, parseAddress, parseRange, type Address, type Range } from './addresses.ts';
import { countryOf } from './countries.ts';
import { deviceOf } from './device.ts';
import { isBoundToProvider, throughProvider } from './provider-demand.ts';
import {
  policyNameOf,
  readRulebook,
  rulesOf,
  withId,
  type Rulebook,
  type StoredNetwork,
  type StoredRule,
} from './rulebook.ts';

export interface Question {
  user: UserRow;
  /** Null for the console and the hosted pages. */
  applicationId: string | null;
  /** Null asks whether any place would do. */
  place: { address: string; device: Device } | null;
}

export interface Reading {
  ruling: Ruling;
  /** The rules that were read, in order. Only the last can have fitted. */
  read: { rule: StoredRule; misfit: Misfit | null }[];
}

const parsedRanges = new WeakMap<StoredNetwork, Range[]>();

export async function isInNetwork(
  context: ReadContext,
  { countryFile }: Rulebook,
  network: StoredNetwork,
  address: Address | undefined,
): Promise<boolean> {
  if (!address) return false;
  const ranges = parsedRanges.get(network) ?? network.ranges.map(parseRange);
  parsedRanges.set(network, ranges);
  if (ranges.some((range) => isInRange(address, range))) return true;
  if (network.addressTypes.some((type) => type === address.kind || type === address.scope))
    return true;
  if (!countryFile || network.countries.length === 0) return false;
  return network.countries.includes((await countryOf(context, countryFile.id, address)) ?? '');
}

export const dependsOnPlace = ({ networkIds, browsers, systems }: StoredRule): boolean =>
  networkIds.length + browsers.length + systems.length > 0;

/** Inside and outside the same networks, or inside the whole of both kinds of address. */
export function fitEveryAddress({ networks }: Rulebook, rules: StoredRule[]): boolean {
  const inside = rules.flatMap(({ isOutside, networkIds }) => (isOutside ? [] : networkIds));
  const ranges = networks.flatMap(({ id, ranges }) => (inside.includes(id) ? ranges : []));
  return (
    ['0.0.0.0/0', '::/0'].every((range) => ranges.includes(range)) ||
    rules.some(
      ({ isOutside, networkIds }) =>
        isOutside && networkIds.length > 0 && networkIds.every((id) => inside.includes(id)),
    )
  );
}

/** Returns the tests of one rule. They look up only what some rule asks about, and that once. */
function testsFor(context: ReadContext, rulebook: Rulebook, question: Question) {
  const { user, applicationId, place } = question;
  const address = parseAddress(place?.address ?? '');

  let memberships: readonly { id: string }[] | undefined;

  const isInAnyGroup = async (groupIds: string[]): Promise<boolean> => {
    memberships ??= await groupsOfPerson(context, user.id);
    return memberships.some(({ id }) => groupIds.includes(id));
  };
  const isInAnyNetwork = async (networkIds: string[]): Promise<boolean> => {
    for (const network of rulebook.networks.filter(({ id }) => networkIds.includes(id)))
      if (await isInNetwork(context, rulebook, network, address)) return true;
    return false;
  };
  const omits = (list: string[], item: string): boolean => list.length > 0 && !list.includes(item);

  async function ofPerson(rule: StoredRule): Promise<Misfit | null> {
    if (rule.groupIds.length > 0 && !(await isInAnyGroup(rule.groupIds))) return 'group';
    return rule.exceptUserIds.includes(user.id) ? 'excepted' : null;
  }

  /** The denies by network alone that have been read so far, and that name this person. */
  const closing: StoredRule[] = [];

  /** With no place given, they are taken to be wherever suits them best, if anywhere is left. */
  async function ofAnyPlace(rule: StoredRule): Promise<Misfit | null> {
    if (rule.action !== 'deny' || !dependsOnPlace(rule)) return null;
    if (rule.browsers.length + rule.systems.length > 0 || (await ofPerson(rule))) return 'network';
    closing.push(rule);
    return fitEveryAddress(rulebook, closing) ? null : 'network';
  }

  async function ofPlace(rule: StoredRule): Promise<Misfit | null> {
    if (!place) return ofAnyPlace(rule);
    if (omits(rule.browsers, place.device.browser)) return 'browser';
    if (omits(rule.systems, place.device.system)) return 'system';
    const isElsewhere =
      rule.networkIds.length > 0 && (await isInAnyNetwork(rule.networkIds)) === rule.isOutside;
    return isElsewhere ? 'network' : null;
  }

  return {
    misfitOf: async (rule: StoredRule): Promise<Misfit | null> =>
      omits(rule.applicationIds, applicationId ?? lanyardItself)
        ? 'application'
        : ((await ofPlace(rule)) ?? ofPerson(rule)),
    /** Whatever it is for, since a factor that is enrolled for one application serves them all. */
    forbidsEnrolment: async (rule: StoredRule): Promise<boolean> =>
      !!place &&
      rule.enrolmentNetworkIds.length > 0 &&
      !(await ofPerson(rule)) &&
      !(await isInAnyNetwork(rule.enrolmentNetworkIds)),
  };
}

function rulingOf(rulebook: Rulebook, rule: StoredRule): Ruling {
  const policy = policyNameOf(rulebook, rule.policyId);
  const decidedBy = message('rules', 'decidedBy', { policy, rule: rule.name });
  if (rule.action === 'deny') return { denial: 'policyDenied', first: [], second: [], decidedBy };

  const { first, second } = rule.workflowId
    ? withId(rulebook.workflows, rule.workflowId, 'workflowNotFound')
    : defaultRuling;
  return { denial: null, first, second, decidedBy };
}

/** Only then can a person be sent to an identity provider. */
async function hasBrowser(context: ReadContext, { applicationId }: Question): Promise<boolean> {
  const kind = applicationId && (await findApplication(context, applicationId)).kind;
  return !kind || kind === 'oidc' || kind === 'saml';
}

/**
 * In each policy the first rule that fits decides. A deny in the global one stands. Otherwise the
 * application's own policy comes first.
 */
export async function readRules(
  context: ReadContext,
  rulebook: Rulebook,
  question: Question,
): Promise<Reading> {
  const { misfitOf, forbidsEnrolment } = testsFor(context, rulebook, question);
  async function readPolicy(policyId: string | null) {
    const read: Reading['read'] = [];
    for (const rule of rulesOf(rulebook, policyId)) {
      const misfit = await misfitOf(rule);
      read.push({ rule, misfit });
      if (!misfit) return { read, fitting: rule };
    }
    return { read, fitting: undefined };
  }

  const ownPolicy = rulebook.policies.find(({ applicationIds }) =>
    applicationIds.includes(question.applicationId ?? lanyardItself),
  );
  const global = await readPolicy(null);
  const own =
    ownPolicy && global.fitting?.action !== 'deny' ? await readPolicy(ownPolicy.id) : null;
  const fitting = own?.fitting ?? global.fitting;
  const read = [...(own?.read ?? []), ...(own?.fitting ? [] : global.read)];

  let ruling = fitting ? rulingOf(rulebook, fitting) : defaultRuling;
  if (
    isBoundToProvider(rulebook.providerDomains, question.user) &&
    (await hasBrowser(context, question))
  )
    ruling = throughProvider(ruling);

  let forbidsEnrolmentHere = false;
  for (const rule of rulebook.rules) forbidsEnrolmentHere ||= await forbidsEnrolment(rule);
  const sparesAdministrators = rulebook.demandsOfAdministrators ? 'nowhere' : undefined;
  return { ruling: { ...ruling, forbidsEnrolmentHere, sparesAdministrators }, read };
}

export function questionOf({ user, application, place }: Situation): Question {
  const isAtLanyard = !application;
  return {
    user,
    applicationId: application?.id ?? null,
    place: place && {
      address: place.address,
      device: place.device ?? deviceOf(place.userAgent, { isAtLanyard }),
    },
  };
}

export const companyPolicy: SignInPolicy = async (context, situation) => {
  const rulebook = await readRulebook(context);
  const { rules, demandsOfAdministrators, providerDomains } = rulebook;
  if (rules.length + providerDomains.length === 0 && !demandsOfAdministrators) return defaultRuling;
  return (await readRules(context, rulebook, questionOf(situation))).ruling;
};
