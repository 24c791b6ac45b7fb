import type { OwnedField } from '#contract/people/users';
import type { Mapping, Scope } from '#contract/sync/directories';
import type { Reach } from '#service/platform/core';

export interface Person {
  /** It never changes, and is never given to anyone else. */
  externalId: string;
  /** Those that are mapped. One that the directory lacks is empty. */
  fields: Partial<Record<OwnedField, string>>;
  isEnabled: boolean;
  /** Where they stand in the tree, for a directory that has one. */
  path: string;
  /** Other things that a group may name them by. */
  memberKeys?: string[];
}

export interface Computer {
  externalId: string;
  name: string;
  dnsName: string | null;
  system: string | null;
  isEnabled: boolean;
}

export interface Members {
  /** What the directory calls the group or unit now. */
  name: string;
  includes(person: Person): boolean;
}

/** One directory, for one piece of work. Each call gives all that was asked for, or rejects with a refusal. */
export interface Connector {
  /** Says whether anyone at all can be read. */
  test(): Promise<boolean>;
  browse(search: string): Promise<Scope[]>;
  /** `memo` is what the last sync left, for a directory that can say what has changed since. */
  people(memo: string | null): Promise<{ people: Person[]; memo?: string }>;
  person(wanted: { externalId: string } | { userName: string }): Promise<Person | null>;
  /** With those of nested groups. Null when the directory no longer has it. */
  members(scope: Scope): Promise<Members | null>;
  computers?(): Promise<Computer[]>;
  close(): Promise<void>;
}

export interface Surroundings {
  secret: string;
  mapping: Mapping;
  reach: Reach;
  /** How far the clock may be ahead. An account's end is not taken from a jump that is in doubt. */
  clockAheadBy?: number;
  /** Ends an LDAP connection that someone has waited for long enough. */
  signal?: AbortSignal;
  /** Called between pages and while waiting, with how many people have come. It rejects to stop the work. */
  onProgress?: (count?: number) => Promise<void>;
}

export const mostBrowsed = 50;

export function fieldsFrom(
  mapping: Mapping,
  valueOf: (attribute: string) => string,
): Person['fields'] {
  const fields: Person['fields'] = {};
  for (const field in mapping) {
    const attribute = mapping[field as OwnedField];
    if (attribute) fields[field as OwnedField] = valueOf(attribute);
  }
  return fields;
}
