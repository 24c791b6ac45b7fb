// What a client may ask of an answer: a filter, a page, and which attributes it holds.
import { message } from '#contract/platform/core';
import { isResource, listOf, memberOf, textOf, urns, type Resource } from '../standard.ts';
import { readFilter, type Condition } from './filter.ts';
import { resolve, type Attribute } from './schema.ts';
import { invalidValue, limits } from './values.ts';

export interface Selection {
  /** False when there is no need to read this attribute at all. */
  shows: (name: string) => boolean;
  apply: (resource: Resource) => Resource;
  isGiven: boolean;
}

export interface Search {
  condition: Condition | undefined;
  skipped: number;
  count: number;
  shows: Selection['shows'];
}

export interface Found {
  total: number;
  resources: Resource[];
}

const usualCount = 100;

function pathsIn(schema: Attribute, parameters: Resource, name: string): string[][] | undefined {
  const written = listOf(memberOf(parameters, name)).map(textOf).join();
  if (written.length > limits.filter)
    throw invalidValue(name, message('fields', 'tooLong', { maximum: limits.filter }));
  if (!written) return undefined;
  const chains = written.split(',').map((path) => resolve(schema, path.trim()));
  return chains.flatMap((chain) => (chain ? [chain.map((attribute) => attribute.name)] : []));
}

function prune(value: unknown, paths: string[][], areKept: boolean): unknown {
  if (Array.isArray(value)) return value.map((one) => prune(one, paths, areKept));
  if (!isResource(value)) return value;
  const entries = Object.entries(value).flatMap(([name, part]) => {
    const below = paths.filter(([first]) => first === name).map((path) => path.slice(1));
    const isNamedWhole = below.some((path) => path.length === 0);
    if (below.length > 0 && !isNamedWhole) return [[name, prune(part, below, areKept)]];
    return isNamedWhole === areKept ? [[name, part]] : [];
  });
  return Object.fromEntries(entries) as Resource;
}

export function readSelection(schema: Attribute, parameters: Resource): Selection {
  const wanted = pathsIn(schema, parameters, 'attributes');
  const paths = wanted ?? pathsIn(schema, parameters, 'excludedAttributes') ?? [];
  return {
    isGiven: !!wanted,
    shows: (name) =>
      wanted
        ? paths.some(([first]) => first === name)
        : !paths.some((path) => path.join() === name),
    apply: ({ schemas, id, ...rest }) => ({
      schemas,
      id,
      ...(prune(rest, paths, !!wanted) as Resource),
    }),
  };
}

function wholeNumber(parameters: Resource, name: string, usual: number): number {
  const given = memberOf(parameters, name) ?? '';
  const number = given === '' ? usual : typeof given === 'object' ? NaN : Number(given);
  if (!Number.isSafeInteger(number)) throw invalidValue(name, message('fields', 'number'));
  return number;
}

export function readSearch(schema: Attribute, parameters: Resource, { shows }: Selection): Search {
  const filter = memberOf(parameters, 'filter') ?? '';
  const condition = filter === '' ? undefined : readFilter(schema, textOf(filter) ?? '');
  return {
    condition,
    skipped: Math.max(wholeNumber(parameters, 'startIndex', 1), 1) - 1,
    count: Math.min(Math.max(wholeNumber(parameters, 'count', usualCount), 0), limits.page),
    shows,
  };
}

export const listResponse = ({ total, resources }: Found, skipped = 0): Resource => ({
  schemas: [urns.list],
  totalResults: total,
  startIndex: skipped + 1,
  itemsPerPage: resources.length,
  Resources: resources,
});
