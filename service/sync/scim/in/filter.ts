import { parse, type Compare, type Filter } from 'scim2-parse-filter';
import { message, refusal, type Refusal } from '#contract/platform/core';
import { caselessKey } from '#service/people/users';
import { listOf, partOf } from '../standard.ts';
import { resolve, subAttribute, type Attribute } from './schema.ts';
import { limits } from './values.ts';

/** A filter whose attributes have been looked up. */
export interface Condition {
  test: (resource: unknown) => boolean;
  /** What every match must have, by path, which lets an index find the candidates. */
  equals: Record<string, Compare['compValue']>;
  /** The attributes at the top that it looks at. `only` is the one entry of a list that matters there. */
  reads: { name: string; only?: string | undefined }[];
}

const invalid = (problem: string): Refusal => refusal('scimInvalidFilter', { problem });

/**
 * The parser misreads escapes, takes exponential time over a string that is not closed, and stops
 * silently at what it cannot use. So it sees only numbered strings, and must reach a closing mark.
 */
function parseWhole(text: string): { filter: Filter; strings: string[] } {
  const strings: string[] = [];
  try {
    const numbered = text
      .replace(/"(?:[^"\\]|\\.)*"/g, (one) => `"${strings.push(JSON.parse(one) as string) - 1}"`)
      .replace(/\s+/g, ' ')
      // Entra's `emails[type eq "work"].value eq "…"` is about one and the same address.
      .replace(/\[([^[\]]*)\]\.(\w+ (?:pr\b|\w\w [^ )]+))/g, '[($1) and $2]');
    const whole = parse(`(${numbered}) and end pr`);
    const [filter, end] = whole.op === 'and' ? whole.filters : [];
    if (filter && end?.op === 'pr' && end.attrPath === 'end') return { filter, strings };
  } catch {
    // Its own message would quote the filter as it was rewritten.
  }
  throw invalid(message('scim', 'unreadable'));
}

const comparisons: Record<
  Exclude<Compare['op'], 'ne'>,
  (held: string, given: string) => boolean
> = {
  eq: (held, given) => held === given,
  co: (held, given) => held.includes(given),
  sw: (held, given) => held.startsWith(given),
  ew: (held, given) => held.endsWith(given),
  gt: (held, given) => held > given,
  ge: (held, given) => held >= given,
  lt: (held, given) => held < given,
  le: (held, given) => held <= given,
};

function comparable(attribute: Attribute | undefined, value: unknown): string {
  const text = String(value);
  if (attribute?.type === 'dateTime') return String(Date.parse(text)).padStart(15, '0');
  return attribute?.caseExact ? text : caselessKey(text);
}

const valuesAt = (chain: Attribute[], resource: unknown): unknown[] =>
  chain.reduce((found, { name }) => found.flatMap((one) => listOf(partOf(one)[name])), [resource]);

const pathOf = (chain: Attribute[]): string => chain.map(({ name }) => name).join('.');

function compile(schema: Attribute, filter: Filter, strings: string[]): Condition {
  if (filter.op === 'not') {
    const { test, reads } = compile(schema, filter.filter, strings);
    return { test: (resource) => !test(resource), equals: {}, reads };
  }
  if ('filters' in filter) {
    const parts = filter.filters.map((part) => compile(schema, part, strings));
    const isAnd = filter.op === 'and';
    return {
      test: (resource) => parts[isAnd ? 'every' : 'some'](({ test }) => test(resource)),
      equals: isAnd
        ? Object.fromEntries(parts.flatMap(({ equals }) => Object.entries(equals)))
        : {},
      reads: parts.flatMap(({ reads }) => reads),
    };
  }

  const chain = resolve(schema, filter.attrPath);
  const last = chain?.at(-1);
  if (!chain || !last)
    throw invalid(message('scim', 'unknownAttribute', { attribute: filter.attrPath }));
  const name = pathOf(chain.slice(0, 1));
  const readsOnly = (value: unknown) => [
    { name, only: typeof value === 'string' ? value : undefined },
  ];
  if (filter.op === '[]') {
    const inner = compile(last, filter.valFilter, strings);
    const equals = Object.entries(inner.equals).map(
      ([path, value]) => [`${pathOf(chain)}.${path}`, value] as const,
    );
    const test = (resource: unknown): boolean => valuesAt(chain, resource).some(inner.test);
    return { test, equals: Object.fromEntries(equals), reads: readsOnly(inner.equals.value) };
  }
  if (filter.op === 'pr' || filter.compValue === null) {
    const isWanted = filter.op !== 'eq';
    const test = (resource: unknown): boolean => valuesAt(chain, resource).length > 0 === isWanted;
    return { test, equals: {}, reads: [{ name }] };
  }

  // `members eq "…"` means `members.value`.
  const implied = subAttribute(last, 'value');
  const full = implied ? [...chain, implied] : chain;
  const { op, compValue } = filter;
  const value = typeof compValue === 'string' ? (strings[Number(compValue)] ?? '') : compValue;
  const given = comparable(full.at(-1), value);
  const compare = comparisons[op === 'ne' ? 'eq' : op];
  const isMet = (held: unknown): boolean => compare(comparable(full.at(-1), held), given);
  return {
    test: (resource) => valuesAt(full, resource).some(isMet) !== (op === 'ne'),
    equals: op === 'eq' ? { [pathOf(full)]: value } : {},
    reads: readsOnly(op === 'eq' && full.at(-1)?.name === 'value' && value),
  };
}

export function readFilter(schema: Attribute, text: string): Condition {
  if (text.length > limits.filter)
    throw invalid(message('fields', 'tooLong', { maximum: limits.filter }));
  const { filter, strings } = parseWhole(text);
  if (strings.some((one) => one.includes('\0')))
    throw invalid(message('fields', 'controlCharacters'));
  return compile(schema, filter, strings);
}
