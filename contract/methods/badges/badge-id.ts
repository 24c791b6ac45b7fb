import {
  decodeWiegand,
  formatOfLength,
  type WiegandFields,
  type WiegandFormat,
} from './wiegand.ts';

/** A badge's id on the wire. */
export interface BadgeId {
  /** Base64 of its bytes, most significant first. */
  identifier: string;
  /** How many of the low bits count. Left out for a chip's UID as the chip sent it. */
  bitCount?: number | undefined;
}

export function hexToBase64(hex: string): string {
  return btoa(hex.replace(/../g, (pair) => String.fromCharCode(parseInt(pair, 16))));
}

export function hexOf({ identifier }: BadgeId): string {
  return Array.from(atob(identifier), (byte) => byte.charCodeAt(0).toString(16).padStart(2, '0'))
    .join('')
    .toUpperCase();
}

export function valueOf(badge: BadgeId): bigint {
  return BigInt(`0x${hexOf(badge)}`);
}

export function bitsOf(badge: BadgeId): string {
  return valueOf(badge)
    .toString(2)
    .padStart(badge.bitCount ?? hexOf(badge).length * 4, '0');
}

export function toHex(value: bigint, byteCount: number): string {
  return value
    .toString(16)
    .toUpperCase()
    .padStart(byteCount * 2, '0');
}

export function reverseBytes(hex: string): string {
  return (hex.match(/../g) ?? []).reverse().join('');
}

export function badgeFromHex(hex: string): BadgeId {
  return { identifier: hexToBase64(hex) };
}

export function badgeFromBits(bits: string): BadgeId {
  const hex = toHex(BigInt(`0b${bits}`), Math.max(3, Math.ceil(bits.length / 8)));
  return { identifier: hexToBase64(hex), bitCount: bits.length };
}

/** A decimal number does not say how long it is, so it takes the shortest length that chips have. */
export function hexFromNumber(value: bigint): string | null {
  const byteCount = [4, 5, 7, 8, 10].find((count) => value >> BigInt(count * 8) === 0n);
  return byteCount ? toHex(value, byteCount) : null;
}

/** The one stored form: two ids are the same badge exactly when their bits are the same. */
export function sameBadge(a: BadgeId, b: BadgeId): boolean {
  return bitsOf(a) === bitsOf(b);
}

/** ISO 14443 reserves a first byte of 08 for a UID that is made anew at each tap. */
export function isRandomUid(badge: BadgeId): boolean {
  return badge.bitCount === undefined && /^08.{6}$/.test(hexOf(badge));
}

/** 88 is the cascade marker, which starts the first part of a longer UID. */
export function isCutUid(badge: BadgeId): boolean {
  return badge.bitCount === undefined && /^88.{6}$/.test(hexOf(badge));
}

/** For a number that may not be a chip's UID in the chip's order, where a leading 08 or 88 means nothing. */
export function asPlainNumber(badge: BadgeId): BadgeId {
  return isRandomUid(badge) || isCutUid(badge) ? { ...badge, bitCount: 32 } : badge;
}

export function wiegandFieldsOf(
  badge: BadgeId,
  chosen?: WiegandFormat | null,
): WiegandFields | undefined {
  const format = formatOfLength(badge.bitCount ?? 0, chosen);
  const fields = format && decodeWiegand(format, bitsOf(badge));
  return typeof fields === 'object' ? fields : undefined;
}

/** The id as people write it: `118,1603` for a facility and card, and hex otherwise. */
export function badgeNumber(badge: BadgeId, format?: WiegandFormat | null): string {
  const fields = wiegandFieldsOf(badge, format);
  if (!fields) return hexOf(badge);
  return fields.facility === null ? String(fields.card) : `${fields.facility},${fields.card}`;
}

/** The answer that a tap gives to the badge factor. */
export function badgeAnswer({ identifier, bitCount }: BadgeId): string {
  return bitCount === undefined ? identifier : `${identifier}:${bitCount}`;
}
