import { z } from '#contract/platform/core';
import { customLayout } from './custom-layout.ts';

export const wiegandFormatNames = [
  'H10301',
  'H10306',
  'C1K35',
  'C1K48',
  'H10304',
  'H10302',
] as const;

/** A layout of the site's own travels whole, so that it outlives a change to the site's list. */
export const wiegandFormat = z.union([z.enum(wiegandFormatNames), customLayout]);

export type WiegandFormat = z.infer<typeof wiegandFormat>;

export interface WiegandFields {
  facility: bigint | null;
  card: bigint;
}

/** First and last bit, both included. Bit 0 is sent first. */
type Span = readonly [first: number, last: number];

interface Parity {
  bit: number;
  kind: 'even' | 'odd';
  over: Span;
  /** Positions that leave this remainder when divided by three are not counted. */
  skip?: number;
}

interface Layout {
  length: number;
  facility: Span | null;
  card: Span;
  /** In the order of computing, since a later one may cover an earlier one. */
  parity: Parity[];
}

function halves(length: number): Parity[] {
  return [
    { bit: 0, kind: 'even', over: [1, Math.ceil(length / 2) - 1] },
    { bit: length - 1, kind: 'odd', over: [Math.floor(length / 2), length - 2] },
  ];
}

const layouts: Record<(typeof wiegandFormatNames)[number], Layout> = {
  H10301: { length: 26, facility: [1, 8], card: [9, 24], parity: halves(26) },
  H10306: { length: 34, facility: [1, 16], card: [17, 32], parity: halves(34) },
  H10304: { length: 37, facility: [1, 16], card: [17, 35], parity: halves(37) },
  H10302: { length: 37, facility: null, card: [1, 35], parity: halves(37) },
  C1K35: {
    length: 35,
    facility: [2, 13],
    card: [14, 33],
    parity: [
      { bit: 1, kind: 'even', over: [2, 33], skip: 1 },
      { bit: 34, kind: 'odd', over: [1, 32], skip: 0 },
      { bit: 0, kind: 'odd', over: [1, 34] },
    ],
  },
  C1K48: {
    length: 48,
    facility: [2, 23],
    card: [24, 46],
    parity: [
      { bit: 1, kind: 'even', over: [3, 46], skip: 2 },
      { bit: 47, kind: 'odd', over: [2, 45], skip: 1 },
      { bit: 0, kind: 'odd', over: [1, 47] },
    ],
  },
};

function layoutOf(format: WiegandFormat): Layout {
  if (typeof format === 'string') return layouts[format];
  const { length, facilityStart, facilityBits, cardStart, cardBits, hasParity } = format;
  return {
    length,
    facility: facilityBits > 0 ? [facilityStart, facilityStart + facilityBits - 1] : null,
    card: [cardStart, cardStart + cardBits - 1],
    parity: hasParity ? halves(length) : [],
  };
}

const widthOf = ([first, last]: Span): number => last - first + 1;

export function wiegandLength(format: WiegandFormat): number {
  return layoutOf(format).length;
}

/** The bits cannot tell the two 37-bit formats apart, so without a choice this gives H10304. */
export function formatOfLength(
  length: number,
  chosen?: WiegandFormat | null,
): WiegandFormat | undefined {
  return [...(chosen ? [chosen] : []), ...wiegandFormatNames].find(
    (name) => layoutOf(name).length === length,
  );
}

export function withParity(format: WiegandFormat, bits: string): string {
  const result = Array.from(bits);
  for (const { bit, kind, over, skip } of layoutOf(format).parity) {
    const ones = result.filter(
      (value, position) =>
        value === '1' && position >= over[0] && position <= over[1] && position % 3 !== skip,
    ).length;
    result[bit] = String((ones + (kind === 'odd' ? 1 : 0)) % 2);
  }
  return result.join('');
}

export function decodeWiegand(
  format: WiegandFormat,
  bits: string,
): WiegandFields | 'notBits' | 'wrongLength' | 'parity' {
  const { length, facility, card } = layoutOf(format);
  if (!/^[01]+$/.test(bits)) return 'notBits';
  if (bits.length !== length) return 'wrongLength';
  if (withParity(format, bits) !== bits) return 'parity';
  const field = ([first, last]: Span): bigint => BigInt(`0b${bits.slice(first, last + 1)}`);
  return { facility: facility && field(facility), card: field(card) };
}

/** Returns null when a field does not fit the format. */
export function encodeWiegand(
  format: WiegandFormat,
  { facility, card }: WiegandFields,
): string | null {
  const layout = layoutOf(format);
  const cardWidth = BigInt(widthOf(layout.card));
  const facilityWidth = BigInt(layout.facility ? widthOf(layout.facility) : 0);
  if (card >> cardWidth || (facility ?? 0n) >> facilityWidth) return null;
  return frameWiegand(format, ((facility ?? 0n) << cardWidth) | card);
}

/** Adds parity to the facility and card, taken from the low end of a number. */
export function frameWiegand(format: WiegandFormat, data: bigint): string {
  const { length, facility, card } = layoutOf(format);
  const bits = Array.from('0'.repeat(length));
  let rest = data;
  for (const [first, last] of facility ? [card, facility] : [card])
    for (let position = last; position >= first; position -= 1, rest >>= 1n)
      bits[position] = String(rest & 1n);
  return withParity(format, bits.join(''));
}
