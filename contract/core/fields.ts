import { message } from './messages.ts';
import { z } from './validation.ts';

/** Control characters, broken surrogates, and the marks that hide text or turn it round. */
const unprintable = /[\p{Cc}\p{Cs}\u200b\u2028-\u202e\u2066-\u2069\ufeff]/u;

export function line(maximum: number): z.ZodString {
  return z
    .string()
    .trim()
    .max(maximum)
    .refine((text) => !unprintable.test(text), message('fields', 'controlCharacters'));
}

/** An input that may be left out, and that an empty string or null clears. */
export function clearable(schema: z.ZodType<string, string>) {
  return z
    .string()
    .trim()
    .transform((text): string | null => text || null)
    .pipe(schema.nullable())
    .nullish();
}

export const id = z.guid().toLowerCase();

export const time = z.iso.datetime({ offset: true, error: message('fields', 'time') });

/** A number in a path, which comes as text. */
export const pathNumber = z.coerce.number<number>().int().min(0).max(Number.MAX_SAFE_INTEGER);

export const nothing = z.strictObject({});

export const defaultPageSize = 20;

export const pageSize = z.int().min(1).max(1000).default(defaultPageSize);

export const paging = { page: z.int().min(1).max(1_000_000).default(1), pageSize };

export function rowsOf<Row extends z.ZodType>(row: Row) {
  return z.object({ rows: z.array(row), total: z.int() });
}

/** A selection. Naming something twice is the same as naming it once. */
export const ids = z
  .array(id)
  .min(1)
  .max(1000)
  .transform((list) => [...new Set(list)]);
