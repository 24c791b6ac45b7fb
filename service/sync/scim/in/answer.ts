// Carries out one SCIM request, for a client that is known.
import { isRefusal, message, refusal, type Refusal } from '#contract/platform/core';
import type { UserExtensions } from '#service/people/users';
import type { ReadContext, Runtime, Subject, WriteContext } from '#service/platform/core';
import { isResource, type Resource } from '../standard.ts';
import { catalogue, configuration } from './discovery.ts';
import { groupKind } from './groups.ts';
import { locationOf, type ResourceKind } from './kind.ts';
import { membersNamedIn, patched, readResource, replaced, type Edited } from './patch.ts';
import { listResponse, readSearch, readSelection } from './query.ts';
import type { Client } from './tokens.ts';
import { userKind } from './users.ts';

export interface ScimRequest {
  runtime: Runtime;
  client: Client;
  method: string;
  /** What follows `/scim/v2/`. */
  path: string;
  query: Resource;
  body: unknown;
  /** Tells the log whom the request is about. */
  concerns: (subject: Subject) => void;
  /** Tells the log of a part that was not applied. */
  note: (text: string) => void;
}

export interface Answer {
  status: number;
  body?: Resource;
  headers?: Record<string, string>;
}

const notAllowed = (allow: string): Answer => ({ status: 405, headers: { allow } });

function bodyOf({ body }: ScimRequest): Resource {
  if (isResource(body)) return body;
  throw refusal('scimInvalidSyntax', { problem: message('scim', 'notAnObject') });
}

async function search(context: ReadContext, kind: ResourceKind, parameters: Resource) {
  const selection = readSelection(kind.schema, parameters);
  const wanted = readSearch(kind.schema, parameters, selection);
  const { total, resources } = await kind.search(context, wanted);
  const body = listResponse({ total, resources: resources.map(selection.apply) }, wanted.skipped);
  return { status: 200, body };
}

async function answerFor(kind: ResourceKind, id: string, request: ScimRequest): Promise<Answer> {
  const { runtime, client, method, query, concerns, note } = request;
  const reading = { ...runtime.read(client.caller), concerns };
  const selection = readSelection(kind.schema, query);
  const shown = async (context: ReadContext, shownId: string): Promise<Resource> =>
    selection.apply(await kind.read(context, shownId, selection.shows));
  const write = (
    event: keyof typeof kind.events,
    work: (context: WriteContext) => Promise<Answer | Refusal>,
  ) =>
    runtime.write(client.caller, kind.events[event], (context) =>
      work({
        ...context,
        concerns: (subject) => [context.concerns, concerns].forEach((note) => note(subject)),
      }),
    );

  if (id === '.search')
    return method === 'POST' ? search(reading, kind, bodyOf(request)) : notAllowed('POST');
  if (!id) {
    if (method === 'GET') return search(reading, kind, query);
    if (method !== 'POST') return notAllowed('GET, POST');
    const resource = readResource(kind.schema, bodyOf(request));
    return write('add', async (context) => {
      const added = await kind.add(context, resource, { client, note });
      const headers = { location: locationOf(context, kind.name, added) };
      return { status: 201, headers, body: await shown(context, added) };
    });
  }

  if (method === 'GET') return { status: 200, body: await shown(reading, id) };
  if (method === 'DELETE')
    return write(
      'remove',
      async (context) => (await kind.remove(context, id, { client, note })) ?? { status: 204 },
    );
  if (method !== 'PUT' && method !== 'PATCH') return notAllowed('GET, PUT, PATCH, DELETE');
  const body = bodyOf(request);
  const edit = (before: Resource): Edited =>
    (method === 'PUT' ? replaced : patched)(kind.schema, before, body);
  const namedMembers = method === 'PATCH' ? membersNamedIn(body) : undefined;
  let hasReachedCommit = false;
  const change = (blockedBy?: Refusal): Promise<Answer> =>
    write('change', async (context) => {
      const refused = await kind.change(context, id, edit, {
        client,
        note,
        blockedBy,
        namedMembers,
      });
      if (refused) return refused;
      hasReachedCommit = true;
      // Or each member who joins would be answered with all the others.
      const isQuiet = kind.name === 'Group' && method === 'PATCH' && !selection.isGiven;
      return isQuiet ? { status: 204 } : { status: 200, body: await shown(context, id) };
    });
  return change().catch((error: unknown) => {
    // A rule about who may join a group is checked at the commit, and must not keep in those who leave.
    if (kind.name === 'Group' && hasReachedCommit && isRefusal(error)) return change(error);
    throw error;
  });
}

export async function answer(request: ScimRequest, extensions: UserExtensions): Promise<Answer> {
  const [, endpoint = '', id = ''] =
    /^([\w.]+)(?:\/([^/\0]+))?\/?$/.exec(request.path.toLowerCase()) ?? [];
  const context = request.runtime.read(request.client.caller);
  const published = (body: Resource): Answer =>
    request.method === 'GET' ? { status: 200, body } : notAllowed('GET');
  switch (endpoint) {
    case 'users':
      return answerFor(userKind(extensions), id, request);
    case 'groups':
      return answerFor(groupKind, id, request);
    case 'serviceproviderconfig':
      return published(configuration(context));
    case 'resourcetypes':
      return published(catalogue(context, 'ResourceType', id));
    case 'schemas':
      return published(catalogue(context, 'Schema', id));
    case 'bulk':
    case 'me':
    case '.search':
      throw refusal('scimNotOffered', { feature: `/${request.path}` });
    default:
      throw refusal('unknownRoute');
  }
}
