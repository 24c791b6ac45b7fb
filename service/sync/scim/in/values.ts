import { line, message, refusal, type Refusal } from '#contract/platform/core';
import { isResource, listOf, type Resource } from '../standard.ts';
import { subAttribute, type Attribute } from './schema.ts';

export const limits = {
  bodyBytes: 2 * 1024 * 1024,
  text: 1024,
  externalId: 256,
  /** In a list such as `emails`. */
  values: 20,
  /** In one request. A group itself may have more. */
  members: 10_000,
  operations: 1000,
  filter: 2000,
  page: 1000,
};

export const invalidValue = (attribute: string, problem: string): Refusal =>
  refusal('scimInvalidValue', { attribute, problem });

const wrongType = ({ name }: Attribute, expected: string): Refusal =>
  invalidValue(name, message('fields', 'wrongType', { expected }));

export function refuseIfTooMany({ name }: Attribute, count: number): void {
  const maximum = name === 'members' ? limits.members : limits.values;
  if (count > maximum) throw invalidValue(name, message('fields', 'tooMany', { maximum }));
}

const [anyText, externalId] = [line(limits.text), line(limits.externalId)];

function readText(attribute: Attribute, value: unknown): string | undefined {
  if (typeof value !== 'string' && typeof value !== 'number') throw wrongType(attribute, 'string');
  // Entra's addresses have line breaks in them.
  const written = String(value).replace(/[\r\n\t]+/g, ' ');
  const { data, error } = (attribute.name === 'externalId' ? externalId : anyText).safeParse(
    written,
  );
  if (error) throw invalidValue(attribute.name, error.issues[0]?.message ?? '');
  return data || undefined;
}

function readFlag(attribute: Attribute, value: unknown): boolean {
  // Entra has wrapped a flag as it does a member.
  const given = isResource(value) ? value.value : value;
  const word = typeof given === 'string' ? given.trim().toLowerCase() : given;
  if ([true, 'true', 1, '1'].some((yes) => yes === word)) return true;
  if ([false, 'false', 0, '0'].some((no) => no === word)) return false;
  throw wrongType(attribute, 'boolean');
}

function readComplex(attribute: Attribute, value: unknown): Resource {
  // A manager or a member may come as a bare id.
  const parts = typeof value === 'string' && subAttribute(attribute, 'value') ? { value } : value;
  if (!isResource(parts)) throw wrongType(attribute, 'object');
  const read: Resource = {};
  for (const [name, part] of Object.entries(parts)) {
    const known = subAttribute(attribute, name);
    const kept = known && !known.mutability ? readValue(known, part) : undefined;
    if (known && kept !== undefined) read[known.name] = kept;
  }
  return read;
}

/** A value as it is kept: checked, with the schema's spelling, and without what the schema lacks. */
export function readValue(attribute: Attribute, value: unknown): unknown {
  const values = listOf(value);
  if (attribute.multiValued) {
    refuseIfTooMany(attribute, values.length);
    return values.map((one) => readComplex(attribute, one));
  }
  // Entra has sent single values as lists of one.
  if (values.length > 1) throw wrongType(attribute, attribute.type);
  if (values.length === 0) return undefined;
  if (attribute.type === 'complex') return readComplex(attribute, values[0]);
  return (attribute.type === 'boolean' ? readFlag : readText)(attribute, values[0]);
}

/** SCIM makes no difference between an empty value and none. */
export function withoutEmpty(value: unknown): unknown {
  if (Array.isArray(value)) {
    const kept = value.map(withoutEmpty).filter((one) => one !== undefined);
    return kept.length > 0 ? kept : undefined;
  }
  if (!isResource(value)) return value === null || value === '' ? undefined : value;
  const entries = Object.entries(value)
    .map(([name, part]) => [name, withoutEmpty(part)] as const)
    .filter(([, part]) => part !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
