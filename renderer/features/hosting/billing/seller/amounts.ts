// Amounts and limits as they are typed, and back.
import { centsOf, decimalOf } from '#contract/hosting/billing';
import { invalidFields, message } from '#contract/platform/core';
import { unlimited } from '#contract/platform/plans';

export const dollarsText = (cents: number | null): string =>
  cents === null ? '' : decimalOf(cents);

export const limitInput = (limit: number | null): string =>
  limit === null || limit === unlimited ? '' : String(limit);

export function centsIn<Name extends string>(
  values: Record<Name, string>,
  name: NoInfer<Name>,
): number {
  const cents = centsOf(values[name]);
  if (cents === undefined) throw invalidFields({ [name]: message('fields', 'dollars') });
  return cents;
}

/** Null for an empty input. */
export function wholeNumberIn<Name extends string>(
  values: Record<Name, string>,
  name: NoInfer<Name>,
): number | null {
  const text = values[name].trim().replaceAll(',', '');
  if (!/^\d*$/.test(text)) throw invalidFields({ [name]: message('fields', 'seatLimit') });
  return text ? Number(text) : null;
}
