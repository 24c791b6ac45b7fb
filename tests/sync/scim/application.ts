// An application's SCIM service. SCIMMY checks, filters and patches; this only stores and routes.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import SCIMMY from 'scimmy';

const { User, Group } = SCIMMY.Resources;

for (const [Kind, name, unique] of [
  [User.extend(SCIMMY.Schemas.EnterpriseUser, false), 'Users', 'userName'],
  [Group, 'Groups', 'displayName'],
]) {
  const find = (id, store) => {
    if (!store[name].has(id)) throw new SCIMMY.Types.Error(404, null, `${id} not found`);
    return store[name].get(id);
  };
  SCIMMY.Resources.declare(Kind)
    .ingress(({ id }, instance, store) => {
      const resource = {
        ...JSON.parse(JSON.stringify(instance)),
        id: id ? find(id, store).id : randomUUID(),
      };
      if (
        [...store[name].values()].some(
          (other) => other.id !== id && other[unique] === resource[unique],
        )
      )
        throw new SCIMMY.Types.Error(409, 'uniqueness', `${unique} is taken`);
      store[name].set(resource.id, resource);
      return resource;
    })
    .egress(({ id, filter }, store) => {
      const all = [...store[name].values()];
      return id ? find(id, store) : filter ? filter.match(all) : all;
    })
    .degress(({ id }, store) => void store[name].delete(find(id, store).id));
}

function carryOut(method, url, body, store) {
  const [, , , name, id] = url.pathname.split('/');
  const Kind = { Users: User, Groups: Group }[name];
  const resource = id ? new Kind(id) : new Kind(Object.fromEntries(url.searchParams));
  if (method === 'GET') return resource.read(store);
  if (method === 'DELETE') return resource.dispose(store);
  return method === 'PATCH' ? resource.patch(body, store) : resource.write(body, store);
}

/** Set `interfere` to answer a request with `[status, headers, body]` in SCIMMY's place. */
export async function startApplication() {
  const store = { Users: new Map(), Groups: new Map() };
  const application = {
    store,
    token: `app-${randomUUID()}`,
    requests: [],
    interfere: undefined,
    user: (name) => [...store.Users.values()].find(({ userName }) => userName === name),
    names: (isActive = true) =>
      [...store.Users.values()]
        .filter(({ active }) => active === isActive)
        .map(({ userName }) => userName)
        .sort(),
    groups: () =>
      Object.fromEntries(
        [...store.Groups.values()].map(({ displayName, members = [] }) => [
          displayName,
          members.map(({ value }) => store.Users.get(value)?.userName ?? value).sort(),
        ]),
      ),
  };

  async function answer(request) {
    const { method, headers } = request;
    const body = JSON.parse((await text(request)) || 'null');
    const url = new URL(request.url, 'http://application');
    application.requests.push({ method, path: url.pathname, body });
    if (headers.authorization !== `Bearer ${application.token}`)
      return [401, {}, { detail: `${headers.authorization} is not known.` }];
    const usual = () =>
      Promise.resolve()
        .then(() => carryOut(method, url, body, store))
        .then(
          (result) => [method === 'POST' ? 201 : result ? 200 : 204, {}, result],
          ({ status = 500, scimType, message }) => [status, {}, { scimType, detail: message }],
        );
    return (await application.interfere?.({ method, body }, usual)) ?? usual();
  }

  const server = createServer(async (request, response) => {
    const [status, headers, body] = await answer(request);
    response.writeHead(status, { 'content-type': 'application/scim+json', ...headers });
    response.end(body && JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(application, {
    url: `http://127.0.0.1:${server.address().port}/scim/v2`,
    close: () => server.close().closeAllConnections(),
  });
}
