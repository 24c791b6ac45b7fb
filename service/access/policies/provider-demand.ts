// "Must sign in through the provider". The domains stand in the rulebook, which a sign-in reads anyway.
import { domainToASCII } from 'node:url';
import { roleIds } from '#contract/people/roles';
import { message } from '#contract/platform/core';
import type { UserRow } from '#service/people/users';
import type { WriteContext } from '#service/platform/core';
import type { Ruling } from '#service/sign-in/decision';
import { readRulebook, storeRulebook } from './rulebook.ts';

export const domainOf = (address: string): string =>
  domainToASCII(address.slice(address.lastIndexOf('@') + 1));

const ownerRoles: number[] = [roleIds.owner, roleIds.superAdministrator];

/** An owner never is, so that someone can get in to mend a provider that has failed. */
export function isBoundToProvider(domains: readonly string[], user: UserRow): boolean {
  return (
    !!user.email && !ownerRoles.includes(user.roleId) && domains.includes(domainOf(user.email))
  );
}

/** The provider takes the password's place, and nothing else can begin. */
export function throughProvider(ruling: Ruling): Ruling {
  if (ruling.denial) return ruling;
  const isAllowed = ruling.first.includes('provider') || ruling.first.includes('password');
  const reasons = [ruling.decidedBy, message('rules', 'throughProvider')];
  return {
    ...ruling,
    first: isAllowed ? ['provider'] : [],
    needsProvider: true,
    decidedBy: reasons.filter(Boolean).join(' + '),
  };
}

export async function demandProviderOf(
  context: WriteContext,
  providerDomains: string[],
): Promise<void> {
  const rulebook = await readRulebook(context);
  if (rulebook.providerDomains.join() !== providerDomains.join())
    await storeRulebook(context, { ...rulebook, providerDomains });
}
