import { lanyardItself } from '../../contract/applications/index.ts';
import { message } from '../../contract/core/index.ts';
import { heldFactors, isSecondFactor } from '../../contract/factors/index.ts';
import type { Device, Misfit } from '../../contract/policies/index.ts';
import { roleIds } from '../../contract/roles/index.ts';
import { findApplication } from '../applications/index.ts';
import type { ReadContext } from '../core/index.ts';
import { readRoles } from '../roles/index.ts';
import { defaultRuling, type Ruling, type SignInPolicy } from '../sessions/index.ts';
import { permissionsHeldBy, type UserRow } from '../users/index.ts';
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
  address: string;
  device: Device;
}

export interface Decision {
  ruling: Ruling;
  /** The rules that were read, in order. Only the last can have fitted. */
  read: { rule: StoredRule; misfit: Misfit | null }[];
  /** The switch for administrators demanded more than the rules did. */
  isRaised: boolean;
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

/** Returns the test of one rule. It looks up only what some rule asks about, and that once. */
function misfitFinder(context: ReadContext, rulebook: Rulebook, question: Question) {
  const { user, applicationId, device } = question;
  const address = parseAddress(question.address);
  let memberships: { groupId: string }[] | undefined;

  const isInAnyGroup = async (groupIds: string[]): Promise<boolean> => {
    memberships ??= await context.db
      .selectFrom('groupMembers')
      .select('groupId')
      .where('userId', '=', user.id)
      .execute();
    return memberships.some(({ groupId }) => groupIds.includes(groupId));
  };
  const isInAnyNetwork = async (networkIds: string[]): Promise<boolean> => {
    for (const network of rulebook.networks.filter(({ id }) => networkIds.includes(id)))
      if (await isInNetwork(context, rulebook, network, address)) return true;
    return false;
  };
  const omits = (list: string[], item: string): boolean => list.length > 0 && !list.includes(item);

  return async (rule: StoredRule): Promise<Misfit | null> => {
    if (omits(rule.applicationIds, applicationId ?? lanyardItself)) return 'application';
    if (omits(rule.browsers, device.browser)) return 'browser';
    if (omits(rule.systems, device.system)) return 'system';
    if (rule.networkIds.length > 0 && (await isInAnyNetwork(rule.networkIds)) === rule.isOutside)
      return 'network';
    if (rule.groupIds.length > 0 && !(await isInAnyGroup(rule.groupIds))) return 'group';
    return rule.exceptUserIds.includes(user.id) ? 'excepted' : null;
  };
}

function rulingOf(rulebook: Rulebook, rule: StoredRule): Ruling {
  const policy = policyNameOf(rulebook, rule.policyId);
  const decidedBy = message('rules', 'decidedBy', { policy, rule: rule.name });
  if (rule.action === 'deny') return { isDenied: true, first: [], second: [], decidedBy };
  const { first, second } = rule.workflowId
    ? withId(rulebook.workflows, rule.workflowId, 'workflowNotFound')
    : defaultRuling;
  return { isDenied: false, first, second, decidedBy };
}

/** Undefined when the ruling asks enough already. A PIN, a password and a badge do not count. */
function raisedForAdministrator(ruling: Ruling): Ruling | undefined {
  const held = ruling.second.filter(isSecondFactor);
  if (ruling.isDenied || (held.length > 0 && held.length === ruling.second.length))
    return undefined;
  const reasons = [ruling.decidedBy, message('rules', 'forAdministrators')];
  const decidedBy = reasons.filter(Boolean).join(' + ');
  return { ...ruling, second: held.length > 0 ? held : heldFactors, decidedBy };
}

export async function isAdministrator(context: ReadContext, user: UserRow): Promise<boolean> {
  if (user.roleId === roleIds.user && !user.duties) return false;
  return permissionsHeldBy(await readRoles(context), user).length > 0;
}

/** Only then can a person be sent to an identity provider. */
async function hasBrowser(context: ReadContext, { applicationId }: Question): Promise<boolean> {
  const kind = applicationId && (await findApplication(context, applicationId)).kind;
  return !kind || kind === 'oidc' || kind === 'saml';
}

/** The first rule that fits decides: of the application's own policy, and then of the global one. */
export async function decide(
  context: ReadContext,
  rulebook: Rulebook,
  question: Question,
): Promise<Decision> {
  const own = rulebook.policies.find(({ applicationIds }) =>
    applicationIds.includes(question.applicationId ?? lanyardItself),
  );
  const misfitOf = misfitFinder(context, rulebook, question);
  const read: Decision['read'] = [];
  let ruling = defaultRuling;
  for (const rule of [...(own ? rulesOf(rulebook, own.id) : []), ...rulesOf(rulebook, null)]) {
    const misfit = await misfitOf(rule);
    read.push({ rule, misfit });
    if (misfit) continue;
    ruling = rulingOf(rulebook, rule);
    break;
  }

  if (
    isBoundToProvider(rulebook.providerDomains, question.user) &&
    (await hasBrowser(context, question))
  )
    ruling = throughProvider(ruling);

  const isBound =
    rulebook.demandsOfAdministrators && (await isAdministrator(context, question.user));
  const raised = isBound ? raisedForAdministrator(ruling) : undefined;
  return { ruling: raised ?? ruling, read, isRaised: !!raised };
}

export const companyPolicy: SignInPolicy = async (context, { user, application, place }) => {
  const rulebook = await readRulebook(context);
  const { rules, demandsOfAdministrators, providerDomains } = rulebook;
  if (rules.length + providerDomains.length === 0 && !demandsOfAdministrators) return defaultRuling;
  const { ruling } = await decide(context, rulebook, {
    user,
    applicationId: application?.id ?? null,
    address: place.address,
    device: deviceOf(place.userAgent, { isAtLanyard: !application }),
  });
  return ruling;
};
