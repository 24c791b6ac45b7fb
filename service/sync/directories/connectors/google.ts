import { importPKCS8, SignJWT } from 'jose';
import { invalidFields, message, refusal, z } from '#contract/platform/core';
import {
  mostPeopleInDirectory,
  type GoogleConnection,
  type Scope,
} from '#contract/sync/directories';
import {
  fieldsFrom,
  mostBrowsed,
  type Connector,
  type Person,
  type Surroundings,
} from './connector.ts';
import { mostPages, readableOf, textAt, WebApi, type Answer } from './web-api.ts';

const scope = ['user', 'group', 'orgunit']
  .map((part) => `https://www.googleapis.com/auth/admin.directory.${part}.readonly`)
  .join(' ');

const root = '/admin/directory/v1';
const keyFile = z.object({ client_email: z.string(), private_key: z.string() });
const item = z.looseObject({ id: z.string().default('') });
const unit = z.object({ orgUnitId: z.string(), orgUnitPath: z.string() });

/** An empty list is left out of its page, so `kind` is what shows that it is a page at all. */
const page = z.object({
  kind: z.string(),
  nextPageToken: z.string().optional(),
  users: readableOf(item.refine(({ id }) => id)).optional(),
  groups: z.array(item).optional(),
  members: readableOf(item).optional(),
  organizationUnits: z.array(unit).optional(),
});

type Item = z.infer<typeof item>;

/** A user who was deleted in the last 20 days gets 412, and a key that is now a group's gets 400. */
const isNoUser = ({ status }: Answer): boolean => status === 412 || status === 400;

async function readKey(text: string) {
  try {
    const { client_email: issuer, private_key: pem } = keyFile.parse(JSON.parse(text));
    return { issuer, key: await importPKCS8(pem, 'RS256') };
  } catch {
    throw invalidFields({ secret: message('fields', 'googleKeyFile') });
  }
}

export async function googleConnector(
  connection: GoogleConnection,
  around: Surroundings,
): Promise<Connector> {
  const { mapping, onProgress } = around;
  const { issuer, key } = await readKey(around.secret);
  const tokenUrl = `${connection.signInUrl.replace(/\/$/, '')}/token`;
  const api = new WebApi(
    {
      apiUrl: connection.apiUrl,
      tokenUrl,
      tokenRequest: async () => ({
        grant_type: 'urn:ietf:params:oauth:grant-type:jwt-bearer',
        assertion: await new SignJWT({
          scope,
          iss: issuer,
          sub: connection.adminEmail,
          aud: tokenUrl,
        })
          .setProtectedHeader({ alg: 'RS256', typ: 'JWT' })
          .setIssuedAt()
          .setExpirationTime('10m')
          .sign(key),
      }),
      needsConsent: (error) =>
        ['unauthorized_client', 'access_denied', 'admin_policy_enforced'].includes(error),
      isThrottled: ({ status, body }) =>
        status === 403 &&
        /LimitExceeded|quotaExceeded/.test(textAt(body, ['error', 'errors', 'reason'])),
    },
    around,
  );
  const hasCustomField = Object.values(mapping).some((path) => path.startsWith('customSchemas.'));
  const projection = `projection=${hasCustomField ? 'full' : 'basic'}`;

  const personOf = (user: Item): Person => ({
    externalId: user.id,
    fields: fieldsFrom(mapping, (path) => textAt(user, path.split('.'))),
    isEnabled: !user.suspended && !user.archived,
    path: textAt(user, ['orgUnitPath']),
  });

  async function readAll(path: string, list: 'users' | 'groups' | 'members'): Promise<Item[]> {
    const items: Item[] = [];
    let token = '';
    for (let pages = 0; pages < mostPages; pages += 1) {
      const answer = await api.get(
        root + path + (token && `&pageToken=${encodeURIComponent(token)}`),
        page,
      );
      if (!answer) break;
      items.push(...(answer[list] ?? []));
      if (items.length > mostPeopleInDirectory)
        throw refusal('directoryTooLarge', { limit: mostPeopleInDirectory });
      await onProgress?.(list === 'users' ? items.length : undefined);
      if (!answer.nextPageToken) return items;
      token = answer.nextPageToken;
    }
    throw api.unexpected();
  }

  async function units(): Promise<Scope[]> {
    const answer = await api.get(`${root}/customer/my_customer/orgunits?type=all`, page);
    if (!answer) throw api.unexpected();
    return (answer.organizationUnits ?? []).map((one) => ({
      id: one.orgUnitId,
      kind: 'unit',
      name: one.orgUnitPath,
    }));
  }

  return {
    async test() {
      const answer = await api.get(`${root}/users?customer=my_customer&maxResults=1`, page);
      if (!answer) throw api.unexpected();
      return !!answer.users?.length;
    },

    async browse(search) {
      const groups = (await readAll('/groups?customer=my_customer&maxResults=200', 'groups')).map(
        (group): Scope => ({
          id: group.id,
          kind: 'group',
          name: textAt(group, ['name']) || textAt(group, ['email']),
        }),
      );
      return [...(await units()), ...groups]
        .filter(({ name }) => name.toLowerCase().includes(search.toLowerCase()))
        .slice(0, mostBrowsed);
    },

    people: async () => ({
      people: (
        await readAll(`/users?customer=my_customer&maxResults=500&${projection}`, 'users')
      ).map(personOf),
    }),

    async person(wanted) {
      const userKey = 'externalId' in wanted ? wanted.externalId : wanted.userName;
      const user = await api.get(
        `${root}/users/${encodeURIComponent(userKey)}?${projection}`,
        item,
        isNoUser,
      );
      return user?.id ? personOf(user) : null;
    },

    async members({ id, kind }) {
      if (kind === 'unit') {
        const name = (await units()).find((one) => one.id === id)?.name;
        return name ? { name, includes: ({ path }) => `${path}/`.startsWith(`${name}/`) } : null;
      }
      const path = `/groups/${encodeURIComponent(id)}`;
      const group = await api.get(root + path, item);
      if (!group) return null;
      const members = await readAll(
        `${path}/members?includeDerivedMembership=true&maxResults=200`,
        'members',
      );
      const ids = new Set(members.map((member) => member.id));
      const hasEveryone = members.some(({ type }) => type === 'CUSTOMER');
      return {
        name: textAt(group, ['name']),
        includes: ({ externalId }) => hasEveryone || ids.has(externalId),
      };
    },

    close: () => Promise.resolve(),
  };
}
