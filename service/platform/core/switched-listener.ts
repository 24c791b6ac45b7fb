import { once } from 'node:events';
import type { Server, Socket } from 'node:net';
import type { Logger } from 'pino';

export interface WantedListener {
  port: number;
  /** Undefined for every interface. */
  address: string | undefined;
  /** A change of this, or of the port, makes the listener start again. */
  certificate: string;
  create(): Server;
}

/** A socket that an administrator switches on and off. `follow` brings it in line with the setting. */
export class SwitchedListener {
  /** Why it is wanted and not listening. */
  problem: { port: number; cause: string } | null = null;
  readonly #wanted: () => Promise<WantedListener | undefined>;
  readonly #log: Logger;
  readonly #sockets = new Set<Socket>();
  #running: { server: Server; setting: string } | undefined;
  #queue = Promise.resolve();
  #isClosed = false;

  constructor(wanted: () => Promise<WantedListener | undefined>, log: Logger) {
    this.#wanted = wanted;
    this.#log = log;
  }

  follow(): Promise<void> {
    return (this.#queue = this.#queue.then(() => this.#follow()).catch(this.report));
  }

  close(): Promise<void> {
    this.#isClosed = true;
    return this.follow();
  }

  readonly report = (error: unknown): void =>
    this.#log.error({ stack: error instanceof Error ? error.stack : '' }, 'listener failed');

  async #follow(): Promise<void> {
    const wanted = this.#isClosed ? undefined : await this.#wanted();
    const setting = `${wanted?.port} ${wanted?.certificate}`;
    if (setting === this.#running?.setting) return;
    await this.#stop();
    this.problem = null;
    if (!wanted) return;

    const server = wanted.create().on('connection', (socket) => {
      this.#sockets.add(socket.once('close', () => this.#sockets.delete(socket)));
    });
    try {
      await once(server.listen(wanted.port, wanted.address), 'listening');
      this.#running = { server: server.on('error', this.report), setting };
    } catch (error) {
      this.problem = { port: wanted.port, cause: (error as NodeJS.ErrnoException).code ?? '' };
    }
  }

  async #stop(): Promise<void> {
    const server = this.#running?.server.close();
    this.#running = undefined;
    for (const socket of this.#sockets) socket.destroy();
    if (server) await once(server, 'close');
  }
}
