import { once } from 'node:events';
import type { Socket } from 'node:net';
import { createServer, type Server, type TLSSocket } from 'node:tls';
import { isLoopback, message } from '../../contract/core/index.ts';
import { anonymous, minutes, type Listening, type Runtime } from '../core/index.ts';
import type { SignInRules } from '../sessions/index.ts';

export interface EndpointRow {
  isOn: number;
  port: number;
  /** What its own certificate was made for. */
  hostName: string;
  sealedKey: string;
  certificate: string;
}

declare module '../core/database/tables.ts' {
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
  problem: string | null = null;
  /** The service's own, where it has one. */
  readonly givenCertificate: string | undefined;
  readonly isReachable: boolean;
  readonly #runtime: Runtime;
  readonly #rules: SignInRules;
  readonly #options: Listening;
  readonly #sockets = new Set<Socket>();
  readonly #conversations = new Set<Promise<void>>();
  #running: { server: Server; setting: string } | undefined;
  #turn = Promise.resolve();
  #isClosed = false;

  constructor(runtime: Runtime, rules: SignInRules, options: Listening) {
    [this.#runtime, this.#rules, this.#options] = [runtime, rules, options];
    this.isReachable = !isLoopback(options.listen);
    this.givenCertificate = options.tls?.cert.toString();
  }

  setting() {
    return this.#runtime.installation.selectFrom('ldapEndpoints').selectAll().executeTakeFirst();
  }

  follow(): Promise<void> {
    return (this.#turn = this.#turn.then(() => this.#follow()).catch(this.#report));
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.follow();
  }

  readonly #report = (error: unknown): void =>
    this.#options.log.error({ stack: error instanceof Error ? error.stack : '' }, 'ldap failed');

  async #follow(): Promise<void> {
    const row = this.#isClosed ? undefined : await this.setting();
    const setting = row?.isOn ? `${row.port} ${row.certificate}` : undefined;
    if (setting && setting === this.#running?.setting) return;
    await this.#stop();
    this.problem = null;
    if (!row || !setting) return;

    const { keyring } = this.#runtime.read({ companyId: row.companyId, actor: anonymous });
    const own = { key: keyring.open(row.sealedKey, keyOwner), cert: row.certificate };
    const server = createServer({ ...(this.#options.tls ?? own), handshakeTimeout: 10_000 });
    server.maxConnections = mostConnections;
    server.on('connection', (socket: Socket) => {
      this.#sockets.add(socket.once('close', () => this.#sockets.delete(socket)));
    });
    server.on('tlsClientError', (_, socket) => socket.destroy());
    server.on('secureConnection', (socket) => {
      const talk = this.#serve(socket).finally(() => this.#conversations.delete(talk));
      this.#conversations.add(talk);
    });
    try {
      await once(server.listen(row.port, this.#options.listen), 'listening');
      this.#running = { server: server.on('error', this.#report), setting };
    } catch (error) {
      const cause = (error as NodeJS.ErrnoException).code ?? '';
      this.problem = message('ssoFaults', 'ldapPort', { port: row.port, cause });
    }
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
      if (!socket.destroyed) this.#report(error);
    }
    socket.destroySoon();
  }

  async #stop(): Promise<void> {
    const server = this.#running?.server.close();
    this.#running = undefined;
    for (const socket of this.#sockets) socket.destroy();
    await Promise.all([server && once(server, 'close'), ...this.#conversations]);
  }
}
