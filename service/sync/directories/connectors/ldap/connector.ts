import { AndFilter, EqualityFilter, escapeFilter, type Entry, type Filter } from 'ldapts';
import { refusal } from '#contract/platform/core';
import type { LdapConnection, Scope } from '#contract/sync/directories';
import {
  fieldsFrom,
  mostBrowsed,
  type Computer,
  type Connector,
  type Person,
  type Surroundings,
} from '../connector.ts';
import { dialectOf, dnKey, personFilter, textOf } from './dialect.ts';
import { memberKeysOf } from './groups.ts';
import { LdapSession } from './session.ts';

export async function ldapConnector(
  connection: LdapConnection,
  around: Surroundings,
): Promise<Connector> {
  const [dialect, isPerson] = [dialectOf(connection), personFilter(connection)];
  const now = Date.now() - (around.clockAheadBy ?? 0);
  const { filters, idAttribute } = dialect;
  const session = await LdapSession.open(connection, around);
  const asking = (filter: Filter | string, attributes: string[]) => ({
    filter,
    attributes: [...new Set([idAttribute, ...attributes])],
    explicitBufferAttributes: ['objectGUID'],
  });
  const personAttributes = [
    ...dialect.stateAttributes,
    ...Object.values(around.mapping).filter(Boolean),
  ];

  function idOf(entry: Entry): string {
    const id = dialect.idOf(entry);
    if (!id) throw refusal('directoryHasNoIds', { attribute: idAttribute });
    return id;
  }

  const personOf = (entry: Entry): Person => ({
    externalId: idOf(entry),
    fields: fieldsFrom(around.mapping, (attribute) => textOf(entry, attribute)),
    isEnabled: dialect.isEnabled(entry, now),
    path: dnKey(entry.dn),
    memberKeys: [
      connection.isActiveDirectory
        ? `rid ${textOf(entry, 'primaryGroupID')}`
        : `uid ${textOf(entry, 'uid')}`,
    ],
  });

  async function readAll<Item>(
    filter: Filter | string,
    attributes: string[],
    itemOf: (entry: Entry) => Item,
  ): Promise<Item[]> {
    const items: Item[] = [];
    await session.eachPage(asking(filter, attributes), (entries) => {
      items.push(...entries.map(itemOf));
      return filter === isPerson ? items.length : undefined;
    });
    return items;
  }

  async function search(kind: Scope['kind'], text: string): Promise<Scope[]> {
    const named = text && escapeFilter`(|(cn=*${text}*)(ou=*${text}*))`;
    const entries = await session.first(asking(`(&${filters[kind]}${named})`, ['cn']), mostBrowsed);
    return entries.map((entry) => ({
      id: idOf(entry),
      kind,
      name: kind === 'unit' ? entry.dn : textOf(entry, 'cn'),
    }));
  }

  const computerOf = (entry: Entry): Computer => ({
    externalId: idOf(entry),
    name: textOf(entry, 'cn'),
    dnsName: textOf(entry, 'dNSHostName') || null,
    system: textOf(entry, 'operatingSystem') || null,
    isEnabled: dialect.isEnabled(entry, now),
  });

  let groups: Map<string, string> | undefined;

  return {
    test: async () =>
      (await session.first(asking(isPerson, personAttributes))).map(personOf).length > 0,

    browse: async (text) => [...(await search('unit', text)), ...(await search('group', text))],

    async people() {
      const all = await readAll(isPerson, personAttributes, (entry) =>
        dialect.idOf(entry) ? personOf(entry) : null,
      );
      // One entry whose id is hidden must not hold up the rest. If all are, the account lacks a right.
      const people = all.filter((person) => person !== null);
      if (people.length === 0 && all.length > 0)
        throw refusal('directoryHasNoIds', { attribute: idAttribute });
      return { people };
    },

    async person(wanted) {
      const who =
        'externalId' in wanted
          ? dialect.withId(wanted.externalId)
          : new EqualityFilter({ attribute: around.mapping.userName, value: wanted.userName });
      const [entry] = await session.first(
        asking(new AndFilter({ filters: [isPerson, who] }), personAttributes),
      );
      return entry ? personOf(entry) : null;
    },

    async members({ id, kind }) {
      const [entry] = await session.first(asking(dialect.withId(id), ['cn']));
      if (!entry) return null;
      const ending = `,${dnKey(entry.dn)}`;
      if (kind === 'unit') return { name: entry.dn, includes: ({ path }) => path.endsWith(ending) };

      groups ??= new Map(await readAll(filters.group, [], ({ dn }) => [dnKey(dn), dn] as const));
      const keys = await memberKeysOf(session, entry.dn, groups);
      return {
        name: textOf(entry, 'cn'),
        includes: ({ path, memberKeys = [] }) =>
          keys.has(path) || memberKeys.some((key) => keys.has(key)),
      };
    },

    ...(connection.readsComputers && {
      computers: () =>
        readAll(
          filters.computer,
          ['cn', 'dNSHostName', 'operatingSystem', ...dialect.stateAttributes],
          computerOf,
        ),
    }),

    close: () => session.close(),
  };
}
