import { line, message, z } from '#contract/platform/core';

const bitCount = z.int().min(0).max(128);

/** A site's own access-control format. Bits are counted from 0, in the order that they are sent. */
export const customLayout = z
  .strictObject({
    name: line(40).min(1),
    length: z.int().min(16).max(128),
    facilityStart: bitCount,
    /** 0 for a format with no facility code. */
    facilityBits: bitCount,
    cardStart: bitCount,
    cardBits: bitCount.min(8),
    /** The first bit is even parity over the first half, and the last is odd over the second. */
    hasParity: z.boolean(),
  })
  .superRefine((layout, context) => {
    const margin = layout.hasParity ? 1 : 0;
    const fields = [
      ['facilityStart', layout.facilityStart, layout.facilityBits],
      ['cardStart', layout.cardStart, layout.cardBits],
    ] as const;
    const complain = (path: string, key: 'bitsOutside' | 'bitsOverlap'): void => {
      const details = { first: margin, last: layout.length - 1 - margin };
      context.addIssue({ code: 'custom', path: [path], message: message('fields', key, details) });
    };
    for (const [path, start, width] of fields)
      if (width > 0 && (start < margin || start + width > layout.length - margin))
        complain(path, 'bitsOutside');
    const overlaps =
      layout.facilityStart < layout.cardStart + layout.cardBits &&
      layout.cardStart < layout.facilityStart + layout.facilityBits;
    if (layout.facilityBits > 0 && overlaps) complain('cardStart', 'bitsOverlap');
  });

export type CustomLayout = z.infer<typeof customLayout>;
