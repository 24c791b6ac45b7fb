// Each application has a tree of its own, under its key.
import { caselessKey } from '#service/people/users';

export interface Entry {
  dn: string;
  attributes: Record<string, string[]>;
}

/** From the entry up to the root, in the case in which names are compared. */
export type Name = [attribute: string, value: string][];

export const escapeValue = (value: string): string =>
  value.replace(/["+,;<>\\=]|^[ #]| $/g, (mark) => `\\${mark.charCodeAt(0).toString(16)}`);

export function namesUnder(applicationKey: string) {
  const baseDn = `o=${applicationKey}`;
  const [peopleDn, groupsDn] = [`ou=people,${baseDn}`, `ou=groups,${baseDn}`];
  return {
    ...{ baseDn, peopleDn, groupsDn, bindDn: `cn=application,${baseDn}` },
    personDn: (userName: string): string => `uid=${escapeValue(userName)},${peopleDn}`,
    groupDn: (name: string): string => `cn=${escapeValue(name)},${groupsDn}`,
  };
}

function unescape(value: string): string {
  return value.replace(
    /(?:\\[\da-f]{2})+|\\(.)/gis,
    (escaped, mark?: string) => mark ?? Buffer.from(escaped.replaceAll('\\', ''), 'hex').toString(),
  );
}

/** Undefined for text that is no distinguished name. */
export function readName(dn: string): Name | undefined {
  const name: Name = [];
  const part = / *([a-z][a-z\d-]*) *=((?:\\.|[^\\,+])*)(?:,(?!$)|$)/isy;
  while (part.lastIndex < dn.length) {
    const [, attribute, value = ''] = part.exec(dn) ?? [];
    if (!attribute) return undefined;
    name.push([attribute.toLowerCase(), caselessKey(unescape(value)).trim()]);
  }
  // No stored name holds one, and PostgreSQL would refuse the query.
  return name.some(([, value]) => value.includes('\0')) ? undefined : name;
}

export const keyOf = (name: Name): string =>
  name.map(([attribute, value]) => `${attribute}=${escapeValue(value)}`).join();

const holdNames = ['member', 'memberof'];

/** Every attribute here is compared without regard to case. */
export function comparable(attribute: string, value: string): string {
  const name = holdNames.includes(attribute) ? readName(value) : undefined;
  return name ? keyOf(name) : caselessKey(value).replaceAll('\0', '\ufffd');
}
