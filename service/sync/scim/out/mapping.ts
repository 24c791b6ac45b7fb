import type { FieldMapping } from '#contract/sync/scim';
import { fullName, type UserRow } from '#service/people/users';
import { partOf, urns, type Resource } from '../standard.ts';
import type { PatchOperation } from './remote.ts';

/** An account's attributes. Null is empty, and one that is absent is left to the application. */
export type Account = Partial<Record<keyof FieldMapping | 'externalId', string | null>> & {
  active: boolean;
};

const parents: Record<string, string | undefined> = {
  givenName: 'name',
  familyName: 'name',
  employeeNumber: urns.enterprise,
  department: urns.enterprise,
};

const listTypes: Record<string, string | undefined> = { emails: 'work', phoneNumbers: 'mobile' };

export function accountFor(user: UserRow, mapping: FieldMapping): Account {
  const fields = { ...user, fullName: fullName(user) };
  const mapped = Object.entries(mapping).flatMap(([attribute, field]) =>
    field ? [[attribute, fields[field] || null] as const] : [],
  );
  return { ...Object.fromEntries(mapped), externalId: user.id, active: true };
}

function written(attribute: string, value: string | boolean): unknown {
  const type = listTypes[attribute];
  return type ? [{ value, type, primary: true }] : value;
}

/** The whole resource, for a POST, or on top of the application's own for a PUT. */
export function resourceFor(account: Account, base: Resource = {}): Resource {
  const resource = structuredClone(base);
  for (const [attribute, value] of Object.entries(account)) {
    const parent = parents[attribute];
    if (value === null) (parent ? partOf(resource[parent]) : resource)[attribute] = undefined;
    else if (parent) resource[parent] = { ...partOf(resource[parent]), [attribute]: value };
    else resource[attribute] = written(attribute, value);
  }
  const extensions = Object.keys(resource).filter((name) => name.startsWith('urn:'));
  return { ...resource, schemas: [urns.user, ...extensions] };
}

/** Empty when the application has it all. Only what Lanyard put there is ever removed. */
export function operationsFor(sent: Partial<Account>, account: Account, isWhole = false) {
  return Object.entries(account).flatMap(([attribute, value]): PatchOperation[] => {
    const before = sent[attribute as keyof Account] ?? null;
    if (before === value && (value === null || !isWhole)) return [];
    const parent = parents[attribute];
    const path = parent ? `${parent}${parent === 'name' ? '.' : ':'}${attribute}` : attribute;
    return [
      value === null
        ? { op: 'remove', path }
        : { op: 'replace', path, value: written(attribute, value) },
    ];
  });
}
