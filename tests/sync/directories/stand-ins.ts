// Microsoft Graph and Google's Directory API on loopback, as their documentation describes them.
import { jwtVerify } from 'jose';
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

const pageSize = 4;

/** `faults` are given in turn, each in place of the first answer whose address matches it. */
async function serve(answer) {
  const peer = { requests: [], faults: [] };
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, peer.url);
    peer.requests.push(request.url);
    const fault = peer.faults[0]?.at.test(request.url) && peer.faults.shift();
    const isAllowed =
      request.method === 'POST' || request.headers.authorization === 'Bearer granted';
    const given =
      fault ||
      (isAllowed ? await answer(url, new URLSearchParams(await text(request))) : { status: 401 });
    const { status = 200, headers, body = {} } = given ?? { status: 404 };
    response
      .writeHead(status, { 'content-type': 'application/json', ...headers })
      .end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return Object.assign(peer, { url: `http://127.0.0.1:${server.address().port}` });
}

const granted = { body: { access_token: 'granted', token_type: 'Bearer', expires_in: 3599 } };

function pageAt(items, token) {
  const start = Number(token ?? 0);
  return {
    items: items.slice(start, start + pageSize),
    next: start + pageSize < items.length ? String(start + pageSize) : undefined,
  };
}

export async function startGraph(users, groups = []) {
  const secret = 'client~secret';
  const changes = [];
  const paged = (url, all, last) => {
    const { items, next } = pageAt(all, url.searchParams.get('$skiptoken'));
    url.searchParams.set('$skiptoken', next);
    return { body: { value: items, ...(next ? { '@odata.nextLink': url.href } : last) } };
  };
  const peer = await serve((url, form) => {
    const [, version, kind, id, part] = url.pathname.split('/');
    if (version === 'tenant') {
      const isRight =
        form.get('client_secret') === secret && form.get('scope') === `${peer.url}/.default`;
      return isRight
        ? granted
        : {
            status: 401,
            body: {
              error: 'invalid_client',
              error_description: 'AADSTS7000215: Invalid client secret provided.\r\nTrace ID: 1',
            },
          };
    }
    if (id === 'managedDevices') return paged(url, peer.managedDevices ?? []);
    if (id === 'delta') {
      const since = url.searchParams.get('$deltatoken');
      return paged(url, since ? changes.slice(Number(since)) : users, {
        '@odata.deltaLink': `${peer.url}/v1.0/users/delta?$deltatoken=${changes.length}`,
      });
    }
    const all = kind === 'users' ? users : groups;
    const [, wanted = ''] = /'(.*)'/.exec(url.searchParams.get('$filter')) ?? [];
    if (!id)
      return paged(
        url,
        all.filter((one) =>
          (one.userPrincipalName ?? one.displayName).startsWith(wanted.replaceAll("''", "'")),
        ),
      );
    const found = all.find((one) => one.id === id);
    return (
      found &&
      (part
        ? paged(
            url,
            found.members.map((member) => ({ id: member })),
          )
        : { body: found })
    );
  });
  return Object.assign(peer, {
    secret,
    connection: {
      type: 1,
      tenantId: 'tenant',
      clientId: 'client',
      signInUrl: peer.url,
      apiUrl: peer.url,
    },
    /** A delta has only the properties that changed. */
    change(id, properties) {
      const index = users.findIndex((user) => user.id === id);
      if (properties['@removed']) users.splice(index, 1);
      else Object.assign(users[index], properties);
      changes.push({ id, ...properties });
    },
  });
}

let keys;

export async function startGoogle(users, { groups = [], units = [], deleted = [] } = {}) {
  keys ??= generateKeyPairSync('rsa', { modulusLength: 2048 });
  const [issuer, adminEmail] = ['lanyard@project.example', 'admin@harbour.example'];
  const paged = (url, name, all) => {
    const { items, next } = pageAt(all, url.searchParams.get('pageToken'));
    return {
      body: {
        kind: `admin#directory#${name}`,
        [name]: items.length > 0 ? items : undefined,
        nextPageToken: next,
      },
    };
  };
  const peer = await serve(async (url, form) => {
    if (url.pathname === '/token') {
      const claims = { issuer, subject: adminEmail, audience: `${peer.url}/token` };
      return jwtVerify(form.get('assertion'), keys.publicKey, claims).then(
        () => granted,
        () => ({ status: 400, body: { error: 'invalid_grant' } }),
      );
    }
    const [kind, key, part] = url.pathname.split('/').slice(4).map(decodeURIComponent);
    if (part === 'orgunits')
      return { body: { kind: 'admin#directory#orgUnits', organizationUnits: units } };
    const all = kind === 'users' ? users : groups;
    if (!key) return paged(url, kind, all);
    const refuse = (status, reason, message) => ({
      status,
      body: { error: { code: status, message, errors: [{ reason, message }] } },
    });
    if (kind === 'users' && deleted.some(({ id }) => id === key))
      return refuse(412, 'conditionNotMet', 'User is deleted.');
    if (kind === 'users' && groups.some(({ email }) => email === key))
      return refuse(400, 'badRequest', 'Type not supported: userKey');
    const found = all.find(({ id, primaryEmail }) => [id, primaryEmail].includes(key));
    if (!found || !part) return found && { body: found };
    const derived =
      url.searchParams.get('includeDerivedMembership') === 'true' ? found.derived : [];
    return paged(
      url,
      'members',
      [...found.members, ...derived].map((id) => ({ id, type: 'USER' })),
    );
  });
  return Object.assign(peer, {
    secret: JSON.stringify({
      client_email: issuer,
      private_key: keys.privateKey.export({ type: 'pkcs8', format: 'pem' }),
    }),
    connection: { type: 4, adminEmail, signInUrl: peer.url, apiUrl: peer.url },
  });
}
