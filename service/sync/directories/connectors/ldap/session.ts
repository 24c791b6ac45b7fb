import {
  Client,
  InvalidCredentialsError,
  NoSuchObjectError,
  ResultCodeError,
  SizeLimitExceededError,
  AdminLimitExceededError,
  type Entry,
  type SearchOptions,
} from 'ldapts';
import { connect, isIP, type Socket } from 'node:net';
import { connect as connectSecurely } from 'node:tls';
import { refusal, type Refusal } from '#contract/platform/core';
import { mostPeopleInDirectory, type LdapConnection } from '#contract/sync/directories';
import { checkedLookup, connectionFailure } from '#service/platform/core';
import type { Surroundings } from '../connector.ts';

const limits = { connectMs: 8000, answerMs: 60_000, bytes: 1024 ** 3 };

/** Active Directory gives no more in a page. */
const pageSize = 1000;

/** One connection, bound as the directory's own account. */
export class LdapSession {
  readonly connection: LdapConnection;
  readonly #around: Surroundings;
  readonly #client: Client;
  #socket: Socket | undefined;

  static async open(connection: LdapConnection, around: Surroundings): Promise<LdapSession> {
    const { host, authority, security, bindName } = connection;
    const lookup = await checkedLookup(host, around.reach).catch((error: unknown) => {
      throw connectionFailure(host, error);
    });
    const options = {
      host,
      lookup,
      ...(!isIP(host) && { servername: host }),
      ...(authority && { ca: authority }),
    };
    const session = new LdapSession(connection, around, options);
    try {
      if (security === 'starttls') await session.ask((client) => client.startTLS({ ...options }));
      const objection = await session.bind(bindName, around.secret);
      if (objection) throw refusal('directoryCredentials', { cause: objection });
      return session;
    } catch (error) {
      await session.close();
      throw error;
    }
  }

  private constructor(connection: LdapConnection, around: Surroundings, options: { host: string }) {
    const { host, port, security } = connection;
    this.connection = connection;
    this.#around = around;
    // The library would connect again by itself, unbound and unencrypted, and so read too little.
    const once =
      <Made extends Socket>(make: () => Made) =>
      (): Made => {
        if (this.#socket) throw new Error('The connection was lost.');
        around.signal?.throwIfAborted();
        const socket = (this.#socket = make());
        const giveUp = (): void => void socket.destroy(new Error('It stopped answering.'));
        // The library may have stopped listening by then.
        socket.on('error', () => undefined).setTimeout(limits.answerMs, giveUp);
        around.signal?.addEventListener('abort', giveUp);
        return socket;
      };
    this.#client = new Client({
      url: `${security === 'tls' ? 'ldaps' : 'ldap'}://${isIP(host) === 6 ? `[${host}]` : host}:${port}`,
      connectTimeout: limits.connectMs,
      timeout: limits.answerMs,
      ...(security === 'tls'
        ? { createSecureConnection: once(() => connectSecurely({ ...options, port })) }
        : { createConnection: once(() => connect({ ...options, port })) }),
    });
  }

  /** Gives the directory's objection, or null. With no password, a bind would succeed as nobody. */
  bind(name: string, password: string): Promise<string | null> {
    if (!password) return Promise.resolve('The password is empty.');
    return this.ask((client) =>
      client.bind(name, password).then(
        () => null,
        (error: unknown) => {
          if (!(error instanceof InvalidCredentialsError)) throw error;
          return error.message.replaceAll('\0', '');
        },
      ),
    );
  }

  async ask<Value>(request: (client: Client) => Promise<Value>): Promise<Value> {
    try {
      return await request(this.#client);
    } catch (error) {
      throw this.#refusalFor(error);
    }
  }

  /** Everything under the base that matches, a page at a time. */
  async eachPage(
    search: SearchOptions,
    take: (entries: Entry[]) => number | undefined,
  ): Promise<void> {
    const pages = this.#client.searchPaginated(this.connection.baseDn, {
      ...search,
      paged: { pageSize },
    });
    for (
      let read = 0;
      read <= mostPeopleInDirectory && (this.#socket?.bytesRead ?? 0) < limits.bytes;
    ) {
      const page = await this.ask(() => pages.next());
      if (page.done) return;
      read += page.value.searchEntries.length || 1;
      const count = take(page.value.searchEntries);
      await this.#around.onProgress?.(count);
    }
    throw refusal('directoryTooLarge', { limit: mostPeopleInDirectory });
  }

  async first(search: SearchOptions, sizeLimit = 1): Promise<Entry[]> {
    const { baseDn } = this.connection;
    return (await this.ask((client) => client.search(baseDn, { ...search, sizeLimit })))
      .searchEntries;
  }

  async entryAt(dn: string, attributes: string[]): Promise<Entry> {
    const found = await this.ask((client) => client.search(dn, { scope: 'base', attributes }));
    if (!found.searchEntries[0])
      throw refusal('directoryAnswerOdd', { host: this.connection.host });
    return found.searchEntries[0];
  }

  async close(): Promise<void> {
    await this.#client.unbind().catch(() => undefined);
    this.#socket?.destroy();
  }

  #refusalFor(error: unknown): Refusal {
    const { host, baseDn } = this.connection;
    if (!(error instanceof ResultCodeError)) return connectionFailure(host, error);
    if (error instanceof NoSuchObjectError) return refusal('baseNotFound', { baseDn }, 'baseDn');
    if (error instanceof SizeLimitExceededError || error instanceof AdminLimitExceededError)
      return refusal('directorySizeLimit');
    const said = error.message.replace(/[\0\s]+/g, ' ').slice(0, 300);
    return refusal('directoryRefused', { cause: `${error.name.replace(/Error$/, '')}: ${said}` });
  }
}
