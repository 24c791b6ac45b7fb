import ipaddr from 'ipaddr.js';
import type { AddressType } from '#contract/access/policies';
import { invalidFields, message } from '#contract/platform/core';

export interface Address {
  kind: 'ipv4' | 'ipv6';
  scope: Extract<AddressType, 'private' | 'public' | 'loopback'>;
  value: bigint;
  text: string;
}

export interface Range {
  kind: Address['kind'];
  first: bigint;
  last: bigint;
}

export const bitsIn = { ipv4: 32, ipv6: 128 };

const privateRanges = ['private', 'uniqueLocal', 'linkLocal', 'carrierGradeNat'];

/** An IPv4 address that a dual-stack socket reports as `::ffff:…` is taken as the IPv4 one. */
export function parseAddress(text: string): Address | undefined {
  // The library would also take 10.1 and 010.0.0.1, which mean what few people expect.
  if (!ipaddr.IPv4.isValidFourPartDecimal(text) && !ipaddr.IPv6.isValid(text)) return undefined;
  const address = ipaddr.process(text.replace(/%.*/, ''));
  const range = address.range();
  return {
    kind: address.kind(),
    scope: range === 'loopback' ? range : privateRanges.includes(range) ? 'private' : 'public',
    value: BigInt(`0x${Buffer.from(address.toByteArray()).toString('hex')}`),
    text: address.toString(),
  };
}

export function textOfAddress(kind: Address['kind'], value: bigint): string {
  const hex = value.toString(16).padStart(bitsIn[kind] / 4, '0');
  return ipaddr.fromByteArray([...Buffer.from(hex, 'hex')]).toString();
}

/** Reads an address, a CIDR block or `first-last`, and refuses anything else by name. */
export function parseRange(text: string): Range {
  const problem = (key: 'addressRange' | 'rangeBackwards' | 'rangeHostBits', meant = '') =>
    invalidFields({ ranges: message('fields', key, { text, meant }) });
  const [, from = '', prefix, to = from] =
    /^([\da-f:.]+)(?:\/(\d{1,3})|\s*[-–]\s*([\da-f:.]+))?$/i.exec(text) ?? [];
  const [first, last] = [parseAddress(from), parseAddress(to)];
  if (!first || first.kind !== last?.kind) throw problem('addressRange');
  if (last.value < first.value) throw problem('rangeBackwards');
  const { kind, value } = first;
  if (prefix === undefined) return { kind, first: value, last: last.value };

  const hostBits = bitsIn[from.includes(':') ? 'ipv6' : 'ipv4'] - Number(prefix);
  if (hostBits < 0 || hostBits > bitsIn[kind]) throw problem('addressRange');
  const size = 1n << BigInt(hostBits);
  // 10.20.4.17/2 is more likely a slip than a wish for a quarter of the Internet.
  if (value % size !== 0n) {
    const start = textOfAddress(kind, value - (value % size));
    throw problem('rangeHostBits', `${start}/${bitsIn[kind] - hostBits}`);
  }
  return { kind, first: value, last: value + size - 1n };
}

export function isInRange({ kind, value }: Address, range: Range): boolean {
  return kind === range.kind && value >= range.first && value <= range.last;
}
