import { isRefusal, refusal, z } from '../../../contract/core/index.ts';
import {
  mostPeopleInDirectory,
  type EntraConnection,
} from '../../../contract/directories/index.ts';
import {
  fieldsFrom,
  mostBrowsed,
  type Connector,
  type Person,
  type Surroundings,
} from './connector.ts';
import { mostPages, textAt, WebApi } from './web-api.ts';

const item = z.looseObject({ id: z.string() });
const page = z.object({
  value: z.array(item),
  '@odata.nextLink': z.string().optional(),
  '@odata.deltaLink': z.string().optional(),
});

type Item = z.infer<typeof item>;

/** A delta gives only what has changed of a person, so the rest is kept from before. */
interface Memo {
  query: string;
  deltaLink: string;
  users: Item[];
}

/** The application is not in the tenant, has been disabled, or has lost its consent. */
const consentCodes = /AADSTS(65001|700016|7000112|7000229)\b/;

const quoted = (text: string): string => encodeURIComponent(`'${text.replaceAll("'", "''")}'`);

export function entraConnector(connection: EntraConnection, around: Surroundings): Connector {
  const { tenantId, clientId, signInUrl, apiUrl } = connection;
  const { mapping, secret, onProgress } = around;
  const api = new WebApi(
    {
      apiUrl,
      tokenUrl: `${signInUrl.replace(/\/$/, '')}/${tenantId}/oauth2/v2.0/token`,
      tokenRequest: () => ({
        grant_type: 'client_credentials',
        client_id: clientId,
        client_secret: secret,
        scope: `${new URL(apiUrl).origin}/.default`,
      }),
      needsConsent: (error, said) => error === 'consent_required' || consentCodes.test(said),
    },
    around,
  );
  const properties = Object.values(mapping).flatMap((path) => path.split('.', 1).filter(Boolean));
  const select = `$select=${[...new Set(['id', 'accountEnabled', ...properties])].join()}`;

  const personOf = (user: Item): Person => ({
    externalId: user.id,
    fields: fieldsFrom(mapping, (path) => textAt(user, path.split('.'))),
    isEnabled: user.accountEnabled !== false,
    path: '',
  });

  /** Gives the last page, or null if the first is not there. A page may be empty and still have a next. */
  async function eachPage(first: string, take: (items: Item[]) => number | undefined) {
    let link = first;
    for (let pages = 0; pages < mostPages; pages += 1) {
      const answer = await api.get(link, page);
      if (!answer && pages === 0) return null;
      if (!answer) break;
      const count = take(answer.value);
      await onProgress?.(count);
      if (!answer['@odata.nextLink']) return answer;
      link = answer['@odata.nextLink'];
    }
    throw api.unexpected();
  }

  async function follow(link: string, known: Item[]): Promise<Omit<Memo, 'query'> | null> {
    const users = new Map(known.map((user) => [user.id, user]));
    const last = await eachPage(link, (changes) => {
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

  async function firstPage(path: string): Promise<Item[]> {
    const answer = await api.get(path, page);
    if (!answer) throw api.unexpected();
    return answer.value;
  }

  return {
    async test() {
      await firstPage('/v1.0/groups?$top=1&$select=id');
      return (await firstPage(`/v1.0/users?$top=1&${select}`)).length > 0;
    },

    async browse(search) {
      const filter = search && `&$filter=startswith(displayName,${quoted(search)})`;
      const groups = await firstPage(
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
              await firstPage(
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
      if (!group || !(await eachPage(`${path}/transitiveMembers?$select=id&$top=999`, take)))
        return null;
      return {
        name: textAt(group, ['displayName']),
        includes: ({ externalId }) => ids.has(externalId),
      };
    },

    close: () => Promise.resolve(),
  };
}
