import { hexOf, reverseBytes, valueOf, wiegandFieldsOf, type BadgeId } from './badge-id.ts';

/**
 * The numbers that differently set readers make of one badge. Two ids look alike when the `whole`
 * of either is among the `variants` of the other. That is grounds for a warning, never for sign-in.
 */
export function lookAlikeForms(badge: BadgeId): { whole: bigint; variants: bigint[] } {
  const value = valueOf(badge);
  const fields = wiegandFieldsOf(badge);
  if (fields) {
    const cardWidth = fields.card < 1n << 16n ? 16n : 23n;
    const whole = ((fields.facility ?? 0n) << cardWidth) | fields.card;
    return { whole, variants: [...new Set([whole, value, fields.card])] };
  }

  const hex = hexOf(badge);
  const cuts = [hex, reverseBytes(hex)].flatMap((order) => [
    order,
    order.slice(0, 8),
    order.slice(-8),
    order.slice(-6),
  ]);
  if (hex.length > 8) cuts.push(`88${hex.slice(0, 6)}`);
  const variants = cuts.map((cut) => BigInt(`0x${cut}`));

  // Digits alone may have been taken for decimal at one desk and for hex at another.
  if (/^\d+$/.test(hex)) variants.push(BigInt(hex));
  return { whole: value, variants: [...new Set(variants)] };
}
