import { line, z } from '#contract/platform/core';

export const name = line(128).min(1);

/** Keeps the order. Naming something twice is the same as naming it once. */
export function setOf<Item extends z.ZodType>(item: Item, maximum: number) {
  return z
    .array(item)
    .max(maximum)
    .default([])
    .transform((list) => [...new Set(list)]);
}
