import { MalformedMessage, partsOf, present, textOf, type Element } from './ber.ts';
import { comparable, type Entry } from './names.ts';

export type Filter =
  | { kind: 'and' | 'or'; filters: Filter[] }
  | { kind: 'not'; filter: Filter }
  | { kind: 'present'; name: string }
  | { kind: 'equal'; name: string; value: string }
  | { kind: 'substrings'; name: string; start: string; middles: string[]; end: string }
  /** An ordering or an extensible match. It fits nothing, and so does its negation. */
  | { kind: 'unknown' };

const deepestNesting = 20;

export function readFilter(element: Element | undefined, depth = 0): Filter {
  if (depth > deepestNesting) throw new MalformedMessage('The filter is nested too deeply.');
  const { tag } = present(element);
  if (tag === 0x87) return { kind: 'present', name: textOf(element).toLowerCase() };
  const parts = partsOf(element);
  const inner = (part: Element | undefined): Filter => readFilter(part, depth + 1);
  switch (tag) {
    case 0xa0:
    case 0xa1:
      return { kind: tag === 0xa0 ? 'and' : 'or', filters: parts.map(inner) };
    case 0xa2:
      return { kind: 'not', filter: inner(parts[0]) };
    case 0xa3:
    case 0xa8: {
      const name = textOf(parts[0]).toLowerCase();
      return { kind: 'equal', name, value: comparable(name, textOf(parts[1])) };
    }
    case 0xa4: {
      const pieces = (wanted: number): string[] =>
        partsOf(parts[1]).flatMap((piece) =>
          piece.tag === wanted ? comparable('', textOf(piece)) : [],
        );
      const [[start = ''], middles, [end = '']] = [pieces(0x80), pieces(0x81), pieces(0x82)];
      return { kind: 'substrings', name: textOf(parts[0]).toLowerCase(), start, middles, end };
    }
    default:
      return { kind: 'unknown' };
  }
}

function holds(value: string, { start, middles, end }: Extract<Filter, { kind: 'substrings' }>) {
  let position = value.startsWith(start) ? start.length : -1;
  for (const middle of middles) {
    const found = position < 0 ? -1 : value.indexOf(middle, position);
    position = found < 0 ? -1 : found + middle.length;
  }
  return position >= 0 && value.slice(position).endsWith(end);
}

function valuesOf({ attributes }: Entry, name: string): string[] {
  const values = Object.entries(attributes).find(([key]) => key.toLowerCase() === name)?.[1];
  return (values ?? []).map((value) => comparable(name, value));
}

/** Undefined is LDAP's third truth value. */
export function matches(filter: Filter, entry: Entry): boolean | undefined {
  switch (filter.kind) {
    case 'and':
    case 'or': {
      const results = filter.filters.map((part) => matches(part, entry));
      const deciding = filter.kind === 'or';
      if (results.includes(deciding)) return deciding;
      return results.includes(undefined) ? undefined : !deciding;
    }
    case 'not': {
      const result = matches(filter.filter, entry);
      return result === undefined ? undefined : !result;
    }
    case 'present':
      return valuesOf(entry, filter.name).length > 0;
    case 'equal':
      return valuesOf(entry, filter.name).includes(filter.value);
    case 'substrings':
      return valuesOf(entry, filter.name).some((value) => holds(value, filter));
    case 'unknown':
      return undefined;
  }
}

export type Test = Extract<Filter, { name: string }>;

/** The parts of a filter that look at an attribute. */
export function testsIn(filter: Filter): Test[] {
  if ('filters' in filter) return filter.filters.flatMap(testsIn);
  if (filter.kind === 'not') return testsIn(filter.filter);
  return filter.kind === 'unknown' ? [] : [filter];
}
