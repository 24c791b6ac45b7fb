import type { Entry } from 'ldapts';
import { refusal } from '#contract/platform/core';
import { mostPeopleInDirectory } from '#contract/sync/directories';
import { dnKey, textOf, valuesOf } from './dialect.ts';
import type { LdapSession } from './session.ts';

/** Active Directory answers for a large group with `member;range=0-1499`, and must be asked for the rest. */
async function allOfMember(session: LdapSession, first: Entry): Promise<string[]> {
  const members = valuesOf(first, 'member').map(String);
  for (let entry = first, start = 0; members.length <= mostPeopleInDirectory;) {
    const name = Object.keys(entry).find(
      (key) =>
        key.toLowerCase().startsWith(`member;range=${start}-`) && valuesOf(entry, key).length > 0,
    );
    if (!name && start === 0) return members;
    if (!name) break;
    members.push(...valuesOf(entry, name).map(String));
    if (name.endsWith('*')) return members;
    start = Number(name.split('-').at(-1)) + 1;
    entry = await session.entryAt(first.dn, [`member;range=${start}-*`]);
  }
  throw refusal('directoryAnswerOdd', { host: session.connection.host });
}

/**
 * Every key by which a group, or a group within it, names someone. `groups` has the name of each of
 * the directory's groups, by its key.
 */
export async function memberKeysOf(
  session: LdapSession,
  dn: string,
  groups: Map<string, string>,
): Promise<Set<string>> {
  const keys = new Set([dnKey(dn)]);
  const waiting = [dn];
  for (const next of waiting) {
    const group = await session.entryAt(next, [
      'member',
      'uniqueMember',
      'memberUid',
      'primaryGroupToken',
    ]);
    // Those whose primary group it is are not among its members.
    if (textOf(group, 'primaryGroupToken')) keys.add(`rid ${textOf(group, 'primaryGroupToken')}`);
    for (const uid of valuesOf(group, 'memberUid')) keys.add(`uid ${uid.toString()}`);
    for (const member of [
      ...(await allOfMember(session, group)),
      ...valuesOf(group, 'uniqueMember'),
    ]) {
      const key = dnKey(member.toString());
      const nested = !keys.has(key) && groups.get(key);
      if (nested) waiting.push(nested);
      keys.add(key);
    }
  }
  return keys;
}
