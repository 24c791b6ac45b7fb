// RFC 7644, section 3.5.2, on a copy of the resource. What it comes to is then saved as a PUT is.
import { isRefusal, message, refusal, type Refusal } from '#contract/platform/core';
import { isResource, listOf, memberOf, partOf, textOf, type Resource } from '../standard.ts';
import { readFilter, type Condition } from './filter.ts';
import { resolve, subAttribute, type Attribute } from './schema.ts';
import { invalidValue, limits, readValue, refuseIfTooMany, withoutEmpty } from './values.ts';

type Verb = 'add' | 'replace' | 'remove';

/** One attribute on the way to the target. A list may have a condition that picks from it. */
interface Step {
  attribute: Attribute;
  picks?: Condition | undefined;
}

/** Clients send these unasked, and refusing one could hold up a deactivation that came with it. */
const notKept =
  /^(urn:.*:)?(password|roles|entitlements|ims|photos|x509Certificates|schemas)\b|^urn:(?!ietf:params:scim:schemas:core:)/i;

function stepsTo(schema: Attribute, path: string): Step[] | undefined {
  if (path.length > limits.filter) return undefined;
  const [, head = '', filter, tail] = /^([^[\]]+)(?:\[(.+)\](?:\.([\w$]+))?)?$/s.exec(path) ?? [];
  const steps = resolve(schema, head)?.map((attribute): Step => ({ attribute }));
  const last = steps?.at(-1);
  if (!steps || !last || filter === undefined) return steps;
  if (!last.attribute.multiValued) return undefined;
  last.picks = readFilter(last.attribute, filter);
  if (!tail) return steps;
  const attribute = subAttribute(last.attribute, tail);
  return attribute && [...steps, { attribute }];
}

/** Two entries of a list are the same when their values are, or all of them if they have none. */
function identityOf(entry: unknown): string {
  const { value, type } = partOf(entry);
  return JSON.stringify(value === undefined ? entry : [value, type]).toLowerCase();
}

function changeWholeList(held: unknown[], attribute: Attribute, verb: Verb, value: unknown) {
  const entries = Array.isArray(value) ? value.filter((entry) => entry !== null) : value;
  const given = listOf(readValue(attribute, entries)).map(partOf);
  if (verb === 'replace') return given;
  if (verb === 'remove') {
    // Entra names those who leave in the value. Only with no value at all does everyone leave.
    if (value === undefined) return [];
    const valueOf = (entry: unknown) => textOf(partOf(entry).value)?.toLowerCase();
    const leaving = new Set(given.map((entry) => valueOf(entry) ?? ''));
    return held.filter((entry) => !leaving.has(valueOf(entry) ?? identityOf(entry)));
  }
  const coming = new Set(given.map(identityOf));
  return [...held.filter((entry) => !coming.has(identityOf(entry))), ...given];
}

function changeEntries(held: unknown[], step: Step, rest: Step[], verb: Verb, value: unknown) {
  const { attribute, picks } = step;
  const picked = held.filter((entry) => picks?.test(entry) ?? true).map(partOf);
  if (rest.length === 0 && verb === 'remove') return held.filter((entry) => !picks?.test(entry));
  if (picked.length === 0 && verb !== 'remove') {
    // Entra sets `emails[type eq "work"].value` whether or not there is such an address yet.
    if (picks && !picks.equals.type) throw refusal('scimNoTarget');
    picked.push({ ...picks?.equals });
    held.push(...picked);
  }
  for (const entry of picked) {
    if (rest.length > 0) change(entry, rest, verb, value);
    else Object.assign(entry, ...listOf(readValue(attribute, value)));
  }
  return held;
}

function change(holder: Resource, [step, ...rest]: Step[], verb: Verb, value: unknown): void {
  if (!step) return;
  const { attribute } = step;
  const { name } = attribute;
  if (attribute.multiValued) {
    const held = listOf(holder[name]);
    const primary = held.map(partOf).find((entry) => entry.primary);
    const list =
      step.picks || rest.length > 0
        ? changeEntries(held, step, rest, verb, value)
        : changeWholeList(held, attribute, verb, value);
    if (primary && list.some((entry) => entry !== primary && partOf(entry).primary))
      primary.primary = false;
    if (name !== 'members') refuseIfTooMany(attribute, list.length);
    holder[name] = list;
  } else if (rest.length > 0) {
    change((holder[name] = partOf(holder[name])), rest, verb, value);
  } else if (verb !== 'remove' && attribute.subAttributes && isResource(value)) {
    merge(attribute, (holder[name] = partOf(holder[name])), verb, value);
  } else {
    holder[name] = verb === 'remove' ? undefined : readValue(attribute, value);
  }
}

const isReadOnly = ({ attribute }: Step): boolean => attribute.mutability === 'readOnly';

/** What a request comes to without its faulty parts, and what was wrong with each of those. */
export interface Edited {
  resource: Resource;
  faults: Refusal[];
}

/** Says whether the part could be applied. */
function attempt(faults: Refusal[], part: () => void): boolean {
  try {
    part();
    return true;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    faults.push(error);
    return false;
  }
}

/** Some clients put the core attributes under their schema's name, as an extension's are. */
const partsOf = (schema: Attribute, value: Resource): [string, unknown][] =>
  Object.entries(value).flatMap(([name, part]) =>
    name.toLowerCase() === schema.name.toLowerCase() && isResource(part)
      ? Object.entries(part)
      : [[name, part] as [string, unknown]],
  );

/** Each name may be a path of its own. Those that are unknown or read-only are passed over. */
function merge(schema: Attribute, resource: Resource, verb: Verb, parts: Resource): void {
  for (const [path, value] of Object.entries(parts)) {
    const steps = stepsTo(schema, path);
    if (steps && !steps.some(isReadOnly)) change(resource, steps, verb, value);
  }
}

function apply(
  schema: Attribute,
  { resource, faults }: Edited,
  verb: Verb,
  operation: Resource,
): void {
  const [path, value] = [memberOf(operation, 'path') ?? '', memberOf(operation, 'value')];
  if (verb !== 'remove' && value === undefined)
    throw invalidValue('value', message('fields', 'required'));
  if (path === '') {
    if (verb === 'remove') throw refusal('scimNoTarget');
    if (!isResource(value))
      throw invalidValue('value', message('fields', 'wrongType', { expected: 'object' }));
    for (const [name, part] of partsOf(schema, value))
      attempt(faults, () => merge(schema, resource, verb, { [name]: part }));
    return;
  }
  const written = textOf(path)?.trim() ?? '';
  const steps = stepsTo(schema, written);
  if (steps?.some(isReadOnly)) throw refusal('scimReadOnly', { attribute: written });
  if (steps) change(resource, steps, verb, value);
  else if (!notKept.test(written))
    throw refusal('scimInvalidPath', { path: written.slice(0, 100) });
}

const isVerb = (word: unknown): word is Verb =>
  word === 'add' || word === 'replace' || word === 'remove';

export function patched(schema: Attribute, resource: Resource, request: Resource): Edited {
  const operations = listOf(memberOf(request, 'Operations')).map(partOf);
  const problem = message('scim', 'operations', { maximum: limits.operations });
  if (operations.length === 0 || operations.length > limits.operations)
    throw refusal('scimInvalidSyntax', { problem });
  const edited: Edited = { resource: structuredClone(resource), faults: [] };
  for (const operation of operations)
    attempt(edited.faults, () => {
      const verb = textOf(memberOf(operation, 'op'))?.toLowerCase();
      if (!isVerb(verb)) throw refusal('scimInvalidSyntax', { problem });
      apply(schema, edited, verb, operation);
    });
  return { ...edited, resource: partOf(withoutEmpty(edited.resource)) };
}

const anId = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;

/** The ids in a PATCH that adds or removes members by name. Undefined if it may touch any others. */
export function membersNamedIn(request: Resource): string[] | undefined {
  const operations = listOf(memberOf(request, 'Operations')).map(partOf);
  const isByName = operations.every((operation) => {
    const [verb, path] = ['op', 'path'].map((name) =>
      textOf(memberOf(operation, name))?.toLowerCase(),
    );
    if (path !== 'members')
      return verb === 'remove' && /^members\[value eq "[\da-f-]+"\]$/.test(path ?? '');
    return verb === 'add' || (verb === 'remove' && Array.isArray(memberOf(operation, 'value')));
  });
  return isByName ? (JSON.stringify(operations).toLowerCase().match(anId) ?? []) : undefined;
}

/** The body of a PUT. An attribute that is faulty stays as it was. */
export function replaced(schema: Attribute, before: Resource, body: Resource): Edited {
  const { resource, faults }: Edited = { resource: {}, faults: [] };
  for (const [path, value] of partsOf(schema, body)) {
    if (attempt(faults, () => merge(schema, resource, 'replace', { [path]: value }))) continue;
    const name = resolve(schema, path.replace(/\[.*/s, ''))?.[0]?.name;
    if (name) resource[name] = structuredClone(before[name]);
  }
  return { resource: partOf(withoutEmpty(resource)), faults };
}

/** The body of a POST. */
export function readResource(schema: Attribute, body: Resource): Resource {
  const { resource, faults } = replaced(schema, {}, body);
  if (faults[0]) throw faults[0];
  return resource;
}
