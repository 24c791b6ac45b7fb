// An address that an administrator types is connected to from inside the operator's network.
import ipaddr from 'ipaddr.js';
import { lookup } from 'node:dns/promises';
import type { LookupFunction } from 'node:net';
import { networkInterfaces } from 'node:os';
import { refusal } from '#contract/platform/core';

/** `limited` keeps a hosted customer to public addresses. A list adds the operator's ranges to those. */
export type Reach = 'limited' | 'anywhere' | readonly string[];

/** What the operator lets hosted customers name beyond public addresses: nothing, anything, or these ranges. */
export type LocalTargets = boolean | readonly string[];

/** No other IPv6 address is routed on the internet, and some of the others wrap an IPv4 one. */
const globalVersion6 = ipaddr.parseCIDR('2000::/3');

/** A public address by which one cloud's machines reach their own host. */
const azureHost = '168.63.129.16';

function withoutWrapping(text: string): ipaddr.IPv4 | ipaddr.IPv6 {
  const address = ipaddr.process(text.replace(/%.*/, ''));
  const carriesVersion4 = address.range() === 'rfc6052' || address.range() === 'rfc6145';
  return carriesVersion4 ? ipaddr.fromByteArray(address.toByteArray().slice(12)) : address;
}

/** True for an address that is not public, or is one of this machine's own. */
export function isLocalAddress(text: string, ownAddresses: readonly string[]): boolean {
  const address = withoutWrapping(text);
  const own = ownAddresses.map((one) => withoutWrapping(one).toString());
  return (
    address.range() !== 'unicast' ||
    (address.kind() === 'ipv6' && !address.match(globalVersion6)) ||
    [azureHost, ...own].includes(address.toString())
  );
}

export function isListed(text: string, ranges: readonly string[]): boolean {
  const address = withoutWrapping(text);
  return ranges.some((range) => {
    if (!range.includes('/')) return withoutWrapping(range).toString() === address.toString();
    const [start, bits] = ipaddr.parseCIDR(range);
    return start.kind() === address.kind() && address.match(start, bits);
  });
}

/**
 * Resolves a host once, and gives the lookup that answers with just those addresses, so that a name
 * cannot pass the check and then lead somewhere else.
 */
export async function checkedLookup(
  host: string,
  reach: Reach,
): Promise<LookupFunction | undefined> {
  if (reach === 'anywhere') return undefined;
  const found = await lookup(host.replace(/^\[|\]$/g, ''), { all: true });
  const own = Object.values(networkInterfaces()).flatMap((all = []) =>
    all.map((one) => one.address),
  );
  const listed = reach === 'limited' ? [] : reach;
  if (found.some(({ address }) => isLocalAddress(address, own) && !isListed(address, listed)))
    throw refusal('addressNotAllowed', { host });
  return (_, { all }, done) =>
    all ? done(null, found) : done(null, found[0]?.address ?? '', found[0]?.family);
}
