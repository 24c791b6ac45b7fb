import {
  asPlainNumber,
  badgeFromBits,
  badgeFromHex,
  hexFromNumber,
  type BadgeId,
} from './badge-id.ts';
import {
  encodeWiegand,
  wiegandFormatNames,
  type WiegandFields,
  type WiegandFormat,
} from './wiegand.ts';

/** The ways that a badge's number is printed on it, or typed by a reader. */
export const numberForms = ['decimal', 'hex', 'facilityCard'] as const;

export type NumberForm = (typeof numberForms)[number];

export function parseDecimal(text: string): bigint | null {
  const digits = text.replace(/\s/g, '');
  return /^\d{1,25}$/.test(digits) ? BigInt(digits) : null;
}

/** Returns whole bytes. An odd count of digits has lost a zero, and nothing says where. */
export function parseHex(text: string): string | null {
  const digits = text
    .trim()
    .replace(/^0x|[\s:-]/gi, '')
    .toUpperCase();
  return /^([0-9A-F]{2}){3,16}$/.test(digits) ? digits : null;
}

export function parseFacilityCard(text: string): (WiegandFields & { facility: bigint }) | null {
  const [, facility, card] = /^(\d{1,7})\s*[,/:.\s-]\s*(\d{1,11})$/.exec(text.trim()) ?? [];
  return facility && card ? { facility: BigInt(facility), card: BigInt(card) } : null;
}

/** Returns null where the text could be either: 8 or 14 digits is also a whole UID in hex. */
export function evidentForm(text: string): NumberForm | null {
  const compact = text.trim();
  if (/^\d+$/.test(compact)) return [8, 14].includes(compact.length) ? null : 'decimal';
  return parseFacilityCard(compact) ? 'facilityCard' : 'hex';
}

export function badgeFromWritten(
  text: string,
  form: NumberForm,
  format?: WiegandFormat | null,
): BadgeId | null {
  if (form === 'facilityCard') {
    const fields = parseFacilityCard(text);
    if (!fields?.card) return null;
    const bits = (format ? [format] : wiegandFormatNames)
      .map((name) => encodeWiegand(name, fields))
      .find(Boolean);
    return bits ? badgeFromBits(bits) : null;
  }
  const value = parseDecimal(text);
  const hex = form === 'hex' ? parseHex(text) : value === null ? null : hexFromNumber(value);
  if (!hex || !/[^0]/.test(hex)) return null;
  return form === 'hex' ? badgeFromHex(hex) : asPlainNumber(badgeFromHex(hex));
}
