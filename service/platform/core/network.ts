import ipaddr from 'ipaddr.js';

/** One subscriber has a whole /64 of IPv6, and could otherwise guess from each address in it. */
export function networkOf(address: string): string {
  if (!ipaddr.IPv6.isValid(address)) return address;
  const parsed = ipaddr.process(address);
  if (parsed.kind() === 'ipv4') return parsed.toString();
  return `${parsed.toNormalizedString().split(':', 4).join(':')}::/64`;
}
