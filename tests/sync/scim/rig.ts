import { createScimToken } from '#service';

export const enterprise = 'urn:ietf:params:scim:schemas:extension:enterprise:2.0:User';

/** Calls `/scim/v2` as a client does. A body that is a string goes as it is. */
export function scimClient(url, token) {
  const send = async (method, path, body) => {
    const response = await fetch(`${url}/scim/v2/${path}`, {
      method,
      headers: {
        authorization: `Bearer ${token}`,
        'content-type': 'application/scim+json; charset=utf-8',
      },
      body: typeof body === 'string' ? body : body && JSON.stringify(body),
    });
    const text = await response.text();
    return { status: response.status, headers: response.headers, body: text && JSON.parse(text) };
  };
  const get = async (path, query) =>
    (await send('GET', `${path}?${new URLSearchParams(query)}`)).body;
  const create = async (path, resource) => {
    const { status, body } = await send('POST', path, resource);
    if (status !== 201) throw new Error(`${status}: ${body.detail}`);
    return { ...body, path: `${path}/${body.id}`, uniqueUserId: body.id };
  };
  return {
    token,
    send,
    get,
    patch: (path, ...Operations) =>
      send('PATCH', path, {
        schemas: ['urn:ietf:params:scim:api:messages:2.0:PatchOp'],
        Operations,
      }),
    addUser: (userName, more) => create('Users', person(userName, more)),
    addGroup: (displayName, members = []) =>
      create('Groups', { displayName, members: members.map(({ id }) => ({ value: id })) }),
    membersOf: async ({ path }) => (await get(path)).members.map(({ value }) => value).sort(),
  };
}

export const person = (userName, more) => ({
  schemas: ['urn:ietf:params:scim:schemas:core:2.0:User'],
  userName,
  externalId: `first-${userName}`,
  active: true,
  name: { givenName: 'Zoë', familyName: 'Okafor' },
  emails: [{ primary: true, type: 'work', value: `${userName}@harbour.example` }],
  ...more,
});

/** A company, and a client with a token such as the command makes. */
export async function newClient(rig, existing) {
  const company = existing ?? (await rig.newCompany());
  const token = await rig.runtime.write(company.caller, 'scimTokenCreated', (context) =>
    createScimToken(context, 'Entra'),
  );
  return { company, ...scimClient(rig.url, token) };
}

export const idsOf = (...resources) => resources.map(({ id }) => id).sort();

export const scimError = (status, scimType) => ({
  status,
  body: {
    schemas: ['urn:ietf:params:scim:api:messages:2.0:Error'],
    status: String(status),
    ...(scimType && { scimType }),
  },
});
