import { createServer, type Server, type TLSSocket } from 'node:tls';
import { isLoopback, message } from '#contract/platform/core';
import {
  anonymous,
  minutes,
  sealedColumn,
  SwitchedListener,
  type Listening,
  type Runtime,
} from '#service/platform/core';
import type { LdapRules } from './bind.ts';

export interface EndpointRow {
  isOn: number;
  port: number;
  /** What its own certificate was made for. */
  hostName: string;
  sealedKey: string;
  certificate: string;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    /** Only the company that runs the installation has one. */
    ldapEndpoints: EndpointRow;
  }
}

export const keyOwner = 'ldap endpoint';

const mostConnections = 1000;
const idleLimit = minutes(10);

/** Keeps this instance's socket as the stored setting says, on the address that the service has. */
export class Listener {
  /** The service's own, where it has one. */
  readonly givenCertificate: string | undefined;
  readonly isReachable: boolean;
  readonly #runtime: Runtime;
  readonly #rules: LdapRules;
  readonly #options: Listening;
  readonly #socket: SwitchedListener;
  readonly #conversations = new Set<Promise<void>>();

  constructor(runtime: Runtime, rules: LdapRules, options: Listening) {
    [this.#runtime, this.#rules, this.#options] = [runtime, rules, options];
    this.isReachable = !isLoopback(options.listen);
    this.givenCertificate = options.tls?.cert.toString();
    this.#socket = new SwitchedListener(async () => {
      const row = await this.setting();
      if (!row?.isOn) return undefined;
      return { ...row, address: options.listen, create: () => this.#create(row) };
    }, options.log);
  }

  get problem(): string | null {
    return this.#socket.problem && message('ssoFaults', 'ldapPort', this.#socket.problem);
  }

  setting() {
    return this.#runtime.installation.selectFrom('ldapEndpoints').selectAll().executeTakeFirst();
  }

  follow(): Promise<void> {
    return this.#socket.follow();
  }

  async close(): Promise<void> {
    await this.#socket.close();
    await Promise.all(this.#conversations);
  }

  #create(row: EndpointRow & { companyId: string }): Server {
    const { keyring } = this.#runtime.read({ companyId: row.companyId, actor: anonymous });
    const own = { key: keyring.open(row.sealedKey, keyOwner), cert: row.certificate };
    const server = createServer({ ...(this.#options.tls ?? own), handshakeTimeout: 10_000 });
    server.maxConnections = mostConnections;
    server.on('tlsClientError', (_, socket) => socket.destroy());
    return server.on('secureConnection', (socket) => {
      const talk = this.#serve(socket).finally(() => this.#conversations.delete(talk));
      this.#conversations.add(talk);
    });
  }

  async #serve(socket: TLSSocket): Promise<void> {
    socket.on('error', () => socket.destroy()).setNoDelay();
    socket.setTimeout(idleLimit, () => socket.destroy());
    try {
      const { converse } = await import('./connection.ts');
      await converse(socket, {
        runtime: this.#runtime,
        rules: this.#rules,
        address: socket.remoteAddress ?? '',
        isConnected: () => !socket.destroyed,
      });
    } catch (error) {
      if (!socket.destroyed) this.#socket.report(error);
    }
    socket.destroySoon();
  }
}

export const sealedLdapKeys = sealedColumn(
  'ldapEndpoints',
  'sealedKey',
  ['companyId'],
  () => keyOwner,
);
