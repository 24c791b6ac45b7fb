import { isRefusal, refusal } from '#contract/platform/core';
import { mostPeopleInDirectory, type EntraConnection } from '#contract/sync/directories';
import {
  fieldsFrom,
  mostBrowsed,
  type Connector,
  type Person,
  type Surroundings,
} from './connector.ts';
import { Graph, item, type Item } from './graph.ts';
import { textAt } from './web-api.ts';

/** A delta gives only what has changed of a person, so the rest is kept from before. */
interface Memo {
  query: string;
  deltaLink: string;
  users: Item[];
}

const quoted = (text: string): string => encodeURIComponent(`'${text.replaceAll("'", "''")}'`);

export function entraConnector(connection: EntraConnection, around: Surroundings): Connector {
  const { mapping } = around;
  const api = new Graph(connection, around);
  const properties = Object.values(mapping).flatMap((path) => path.split('.', 1).filter(Boolean));
  const select = `$select=${[...new Set(['id', 'accountEnabled', ...properties])].join()}`;

  const personOf = (user: Item): Person => ({
    externalId: user.id,
    fields: fieldsFrom(mapping, (path) => textAt(user, path.split('.'))),
    isEnabled: user.accountEnabled !== false,
    path: '',
  });

  async function follow(link: string, known: Item[]): Promise<Omit<Memo, 'query'> | null> {
    const users = new Map(known.map((user) => [user.id, user]));
    const last = await api.eachPage(link, (changes) => {
      for (const change of changes) {
        if ('@removed' in change) users.delete(change.id);
        else users.set(change.id, { ...users.get(change.id), ...change });
      }
      if (users.size > mostPeopleInDirectory)
        throw refusal('directoryTooLarge', { limit: mostPeopleInDirectory });
      return users.size;
    });
    const deltaLink = last?.['@odata.deltaLink'];
    return deltaLink ? { deltaLink, users: [...users.values()] } : null;
  }

  /** A link that is too old is refused as gone or as a bad request. Either way, everything is read afresh. */
  const followChanges = (memo: Memo) =>
    follow(memo.deltaLink, memo.users).catch((error: unknown) => {
      if (!isRefusal(error, 'directoryRefused')) throw error;
      return null;
    });

  return {
    async test() {
      await api.firstPage('/v1.0/groups?$top=1&$select=id');
      return (await api.firstPage(`/v1.0/users?$top=1&${select}`)).length > 0;
    },

    async browse(search) {
      const filter = search && `&$filter=startswith(displayName,${quoted(search)})`;
      const groups = await api.firstPage(
        `/v1.0/groups?$top=${mostBrowsed}&$select=id,displayName${filter}`,
      );
      return groups.map((group) => ({
        id: group.id,
        kind: 'group',
        name: textAt(group, ['displayName']) || group.id,
      }));
    },

    async people(stored) {
      const query = `/v1.0/users/delta?${select}`;
      const memo = JSON.parse(stored ?? 'null') as Memo | null;
      const state =
        (memo?.query === query && (await followChanges(memo))) || (await follow(query, []));
      if (!state) throw api.unexpected();
      return { people: state.users.map(personOf), memo: JSON.stringify({ query, ...state }) };
    },

    async person(wanted) {
      const user =
        'externalId' in wanted
          ? await api.get(`/v1.0/users/${encodeURIComponent(wanted.externalId)}?${select}`, item)
          : (
              await api.firstPage(
                `/v1.0/users?$filter=userPrincipalName%20eq%20${quoted(wanted.userName)}&${select}`,
              )
            )[0];
      return user ? personOf(user) : null;
    },

    async members({ id }) {
      const path = `/v1.0/groups/${encodeURIComponent(id)}`;
      const group = await api.get(`${path}?$select=id,displayName`, item);
      const ids = new Set<string>();
      const take = (members: Item[]): undefined =>
        void members.forEach((member) => ids.add(member.id));
      if (!group || !(await api.eachPage(`${path}/transitiveMembers?$select=id&$top=999`, take)))
        return null;
      return {
        name: textAt(group, ['displayName']),
        includes: ({ externalId }) => ids.has(externalId),
      };
    },

    close: () => Promise.resolve(),
  };
}
