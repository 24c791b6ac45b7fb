// An address that an administrator types is connected to from inside the operator's network.
import ipaddr from 'ipaddr.js';
import { lookup } from 'node:dns/promises';
import type { LookupFunction } from 'node:net';
import { networkInterfaces } from 'node:os';
import { refusal } from '../../../contract/core/index.ts';

/** `limited` keeps a hosted customer from this machine, and from what only this machine can reach. */
export type Reach = 'limited' | 'anywhere';

/** Where one cloud keeps its metadata in IPv6. The others' is link-local. */
const metadataAddress = ipaddr.parse('fd00:ec2::254').toString();

function withoutWrapping(text: string): ipaddr.IPv4 | ipaddr.IPv6 {
  const address = ipaddr.process(text.replace(/%.*/, ''));
  const carriesVersion4 = address.range() === 'rfc6052' || address.range() === 'rfc6145';
  return carriesVersion4 ? ipaddr.fromByteArray(address.toByteArray().slice(12)) : address;
}

export function isLocalAddress(text: string, ownAddresses: readonly string[]): boolean {
  const address = withoutWrapping(text);
  const own = ownAddresses.map((one) => withoutWrapping(one).toString());
  return (
    ['loopback', 'unspecified', 'linkLocal'].includes(address.range()) ||
    [metadataAddress, ...own].includes(address.toString())
  );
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
  if (found.some(({ address }) => isLocalAddress(address, own)))
    throw refusal('addressNotAllowed', { host });
  return (_, { all }, done) =>
    all ? done(null, found) : done(null, found[0]?.address ?? '', found[0]?.family);
}
