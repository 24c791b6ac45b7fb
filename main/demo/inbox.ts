import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { sandboxPath } from '#contract/hosting/billing';
import type { DemoMessage } from '#contract/hosting/desktop';
import { z } from '#contract/platform/core';
import type { SandboxGateway } from './sandbox-gateway.ts';
import { answerAsEntra } from './simulated-entra.ts';
import { answerAsSite, simulatedSitePath } from './simulated-site.ts';

const mostKept = 20;
const posted = z.object({ to: z.string(), subject: z.string().nullish(), text: z.string() });

/** The demo's provider of mail, texts and calls: a webhook on loopback that passes nothing on. */
export class DemoInbox {
  /** Newest first. */
  messages: DemoMessage[] = [];

  /** The demo's other simulated services share its port. */
  gateway: SandboxGateway | undefined;

  readonly #server = createServer((request, response) => {
    if (this.gateway && request.url?.startsWith(sandboxPath))
      return void this.gateway.answer(request, response).catch(() => response.destroy());
    if (request.url === simulatedSitePath)
      return void answerAsSite(request, response).catch(() => response.destroy());
    const graph = answerAsEntra(
      new URL(request.url ?? '', `http://127.0.0.1:${request.socket.localPort}`),
    );
    if (graph !== undefined)
      return void response.writeHead(graph ? 200 : 404).end(JSON.stringify(graph));
    json(request)
      .then((body) => this.#keep(posted.parse(body)))
      .then(
        () => response.writeHead(204).end(),
        () => response.writeHead(400).end(),
      );
  });

  /** Port 0 picks one. Gives the port that it listens on. */
  async listen(port: number): Promise<number> {
    if (!this.#server.listening) await once(this.#server.listen(port, '127.0.0.1'), 'listening');
    return (this.#server.address() as AddressInfo).port;
  }

  close(): void {
    this.#server.close().closeAllConnections();
  }

  #keep({ to, subject, text }: z.infer<typeof posted>): void {
    const link = /https?:\/\/\S+/.exec(text)?.[0] ?? null;
    const message = { id: crypto.randomUUID(), to, subject: subject ?? null, text, link };
    this.messages = [message, ...this.messages].slice(0, mostKept);
  }
}
