// An application's SCIM service, from the client's side.
import { STATUS_CODES } from 'node:http';
import { Refusal, refusal } from '#contract/platform/core';
import { caselessKey } from '#service/people/users';
import { fetchOutside, type Reach } from '#service/platform/core';
import { printable } from '../log.ts';
import { listOf, mediaType, memberOf, partOf, textOf, urns, type Resource } from '../standard.ts';

type Endpoint = 'Users' | 'Groups';

export interface PatchOperation {
  op: 'add' | 'replace' | 'remove';
  path: string;
  value?: unknown;
}

/** An answer that is no success. */
export class RemoteRefusal extends Refusal {
  readonly status: number;
  readonly scimType: string | null;
  readonly retryAfter: string | null;

  constructor({ status, headers }: Response, detail: string, scimType: string | null) {
    super(refusal('provisioningRefused', { status, detail }).failure);
    this.status = status;
    this.scimType = scimType;
    this.retryAfter = headers.get('retry-after');
  }
}

export const hasStatus = (error: unknown, ...statuses: number[]): error is RemoteRefusal =>
  error instanceof RemoteRefusal && statuses.includes(error.status);

interface Connection {
  url: string;
  token: string;
  reach: Reach;
  signal?: AbortSignal;
  /** Awaited before each request, which it stops by throwing. */
  beforeEach?: () => Promise<void>;
}

export class Remote {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  async #send(method: string, path: string, body?: Resource): Promise<Resource> {
    const { url, token, reach, signal, beforeEach } = this.#connection;
    await beforeEach?.();
    const response = await fetchOutside(`${url}/${path}`, {
      reach,
      signal,
      method,
      headers: {
        authorization: `Bearer ${token}`,
        accept: `${mediaType}, application/json`,
        ...(body && { 'content-type': mediaType }),
      },
      body: body && JSON.stringify(body),
      // A change to a group may be answered with all its members.
      ...(method !== 'GET' && method !== 'POST' && { needsNoBody: true }),
    });
    const answer = partOf(await response.json().catch(() => null));
    if (response.ok) return answer;
    const detail = textOf(answer.detail) ?? STATUS_CODES[response.status] ?? '';
    const hidden = printable(detail.replaceAll(token, '…'));
    throw new RemoteRefusal(response, hidden, textOf(answer.scimType));
  }

  #notScim(): Refusal {
    return refusal('provisioningNotScim', { host: new URL(this.#connection.url).host });
  }

  #idOf({ id }: Resource): string {
    const text = typeof id === 'number' ? String(id) : textOf(id);
    if (!text || text !== printable(text) || /^\.+$/.test(text)) throw this.#notScim();
    return text;
  }

  async findNamed(
    endpoint: Endpoint,
    name: string,
  ): Promise<(Resource & { id: string }) | undefined> {
    const attribute = endpoint === 'Users' ? 'userName' : 'displayName';
    const filter = encodeURIComponent(`${attribute} eq ${JSON.stringify(name)}`);
    const brief = endpoint === 'Groups' ? '&excludedAttributes=members' : '';
    const answer = await this.#send('GET', `${endpoint}?filter=${filter}${brief}`);
    if (answer.totalResults === undefined) throw this.#notScim();
    // A service that ignores the filter would otherwise hand over its first account.
    const found = listOf(memberOf(answer, 'Resources'))
      .map(partOf)
      .find((one) => caselessKey(textOf(one[attribute]) ?? '') === caselessKey(name));
    return found && { ...found, id: this.#idOf(found) };
  }

  /** Gives the new id. */
  async create(endpoint: Endpoint, resource: Resource): Promise<string> {
    return this.#idOf(await this.#send('POST', endpoint, resource));
  }

  read(endpoint: Endpoint, id: string): Promise<Resource> {
    return this.#send('GET', `${endpoint}/${encodeURIComponent(id)}`);
  }

  async replace(endpoint: Endpoint, id: string, resource: Resource): Promise<void> {
    await this.#send('PUT', `${endpoint}/${encodeURIComponent(id)}`, resource);
  }

  async patch(endpoint: Endpoint, id: string, operations: PatchOperation[]): Promise<void> {
    const body = { schemas: [urns.patch], Operations: operations };
    await this.#send('PATCH', `${endpoint}/${encodeURIComponent(id)}`, body);
  }

  async delete(endpoint: Endpoint, id: string): Promise<void> {
    await this.#send('DELETE', `${endpoint}/${encodeURIComponent(id)}`);
  }
}

/** False when what the request is about is not there, or no longer. */
export function reached(request: Promise<unknown>): Promise<boolean> {
  return request.then(
    () => true,
    (error: unknown) => {
      if (hasStatus(error, 404)) return false;
      throw error;
    },
  );
}
