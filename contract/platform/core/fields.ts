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

/** An IANA name, in its usual spelling. An offset is none, since it knows no summer time. */
export const timeZone = line(64).transform((name, context) => {
  try {
    const known = new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone;
    if (/^[A-Z]/.test(known)) return known;
  } catch {
    // Reported below.
  }
  context.addIssue({ code: 'custom', message: message('fields', 'timeZone') });
  return z.NEVER;
});

export const localTimeZone = (): string => Intl.DateTimeFormat().resolvedOptions().timeZone;

export const isDay = (text: string): boolean => /^\d{4}-\d\d-\d\d$/.test(text);

/** A date alone is a whole day in the company's time zone. */
export const dayOrTime = z.union([z.iso.date(), time], { error: message('fields', 'time') });

export const period = { startDate: dayOrTime.optional(), endDate: dayOrTime.optional() };

export interface Period {
  startDate?: string | undefined;
  endDate?: string | undefined;
}

/** For `refine`. A date and a time cannot be compared before the zone is known. */
export const periodInOrder = [
  ({ startDate = '', endDate = '' }: Period): boolean =>
    isDay(startDate) !== isDay(endDate) || !(Date.parse(startDate) > Date.parse(endDate)),
  { path: ['startDate'], error: message('fields', 'dateOrder') },
] satisfies [unknown, unknown];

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
