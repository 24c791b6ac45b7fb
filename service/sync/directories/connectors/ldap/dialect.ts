// Where Active Directory and other LDAP servers differ.
import { EqualityFilter, FilterParser, type Entry, type Filter } from 'ldapts';
import { invalidFields, message } from '#contract/platform/core';
import type { LdapConnection } from '#contract/sync/directories';

/** A server spells an attribute's name as its schema does, whatever was asked for. */
export function valuesOf(entry: Entry, attribute: string): (string | Buffer)[] {
  const wanted = attribute.toLowerCase();
  const value =
    entry[attribute] ?? Object.entries(entry).find(([name]) => name.toLowerCase() === wanted)?.[1];
  return Array.isArray(value) ? value : value === undefined ? [] : [value];
}

export const textOf = (entry: Entry, attribute: string): string =>
  valuesOf(entry, attribute)[0]?.toString() ?? '';

/** Equal for two spellings of one name. */
export function dnKey(dn: string): string {
  const lower = dn.toLowerCase();
  if (!/[\\#]| [,=]|[,=] /.test(lower)) return lower;
  return lower
    .replace(/#'[01]*'b$/, '')
    .replace(/\\([^\da-f])/g, (_, mark: string) => `\\${mark.charCodeAt(0).toString(16)}`)
    .replace(/ *([,=]) */g, '$1');
}

export interface Dialect {
  idAttribute: string;
  filters: Record<'person' | 'group' | 'unit' | 'computer', string>;
  /** What `isEnabled` and a group's other ways of naming someone need. */
  stateAttributes: string[];
  idOf(entry: Entry): string;
  withId(id: string): Filter;
  isEnabled(entry: Entry, now: number): boolean;
}

export const accountIsDisabled = 0x2;

/** Active Directory counts in steps of 100 ns from 1601. */
export const timeOfFileTime = (fileTime: string): number =>
  Number(fileTime) / 10_000 + Date.UTC(1601, 0);

/** Zero and the largest number mean never. */
function hasPassed(fileTime: string, now: number): boolean {
  return Number(fileTime) > 0 && timeOfFileTime(fileTime) < now;
}

const activeDirectory: Dialect = {
  idAttribute: 'objectGUID',
  filters: {
    person: '(&(objectCategory=person)(objectClass=user))',
    group: '(objectClass=group)',
    unit: '(|(objectClass=organizationalUnit)(&(objectClass=container)(cn=Users)))',
    computer: '(objectClass=computer)',
  },
  stateAttributes: ['userAccountControl', 'accountExpires', 'primaryGroupID'],
  idOf: (entry) => valuesOf(entry, 'objectGUID')[0]?.toString('hex') ?? '',
  withId: (id) => new EqualityFilter({ attribute: 'objectGUID', value: Buffer.from(id, 'hex') }),
  isEnabled: (entry, now) =>
    !(Number(textOf(entry, 'userAccountControl')) & accountIsDisabled) &&
    !hasPassed(textOf(entry, 'accountExpires'), now),
};

/** The lock that only an administrator lifts. Any other time is a lock for wrong passwords. */
export const lockedForGood = '000001010000Z';

const standardLdap: Dialect = {
  idAttribute: 'entryUUID',
  filters: {
    person: '(objectClass=person)',
    group: '(|(objectClass=groupOfNames)(objectClass=groupOfUniqueNames)(objectClass=posixGroup))',
    unit: '(objectClass=organizationalUnit)',
    computer: '(objectClass=device)',
  },
  stateAttributes: ['pwdAccountLockedTime', 'nsAccountLock', 'uid'],
  idOf: (entry) => textOf(entry, 'entryUUID'),
  withId: (value) => new EqualityFilter({ attribute: 'entryUUID', value }),
  isEnabled: (entry) =>
    textOf(entry, 'pwdAccountLockedTime') !== lockedForGood &&
    textOf(entry, 'nsAccountLock').toLowerCase() !== 'true',
};

export const dialectOf = ({ isActiveDirectory }: LdapConnection): Dialect =>
  isActiveDirectory ? activeDirectory : standardLdap;

export function personFilter(connection: LdapConnection): Filter {
  const own = connection.filter.replace(/^[^(].*/, '($&)');
  try {
    if (own) FilterParser.parseString(own);
    return FilterParser.parseString(`(&${dialectOf(connection).filters.person}${own})`);
  } catch {
    throw invalidFields({ filter: message('fields', 'ldapFilter') });
  }
}
