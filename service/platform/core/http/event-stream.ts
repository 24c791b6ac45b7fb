import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { ServerResponse } from 'node:http';
import { setTimeout as pause } from 'node:timers/promises';
import {
  auditEvents,
  eventsPath,
  logTopics,
  topicsOf,
  type AuditEvent,
  type Topic,
} from '#contract/platform/core';
import type { Caller, ReadContext, RequestFacts } from '../context.ts';
import { authenticate, type Application } from '../pipeline.ts';

// The audit log doubles as the outbox: a change and its record commit together, and every process
// that shares the database sees them. Events name only topics, so any member may hear them.

/** How soon a change by the command is noticed. The instances' own are sent at once. */
const pollMs = 2000;

/** Each piece of news makes every console reload, so the rests grow while an import keeps it coming. */
const restMs = { shortest: 100, longest: 3000 };

/** Between telling one console and the next, so that their reloads never crowd out people's work. */
const gapMs = 50;

/** An instance's open streams, which look for news one at a time. */
class Crowd {
  readonly responses = new Set<ServerResponse>();
  #queue: Promise<unknown> = Promise.resolve();

  /** How long it takes to tell them all. */
  get roundMs(): number {
    return this.responses.size * gapMs;
  }

  enqueue(sendNews: () => Promise<boolean>): Promise<boolean> {
    const sending = this.#queue.then(sendNews);
    this.#queue = sending.then(
      (hadNews) => (hadNews ? pause(gapMs) : undefined),
      () => undefined,
    );
    return sending;
  }
}

async function lastSequence({ db }: ReadContext): Promise<number> {
  return (await db.selectFrom('auditHeads').select('sequence').executeTakeFirstOrThrow()).sequence;
}

async function topicsAfter({ db }: ReadContext, sequence: number): Promise<Topic[]> {
  const rows = await db
    .selectFrom('auditRecords')
    .select('event')
    .distinct()
    .where('sequence', '>', sequence)
    .where('outcome', '=', 'success')
    .execute();
  const known = rows
    .map(({ event }) => event)
    .filter((event): event is AuditEvent => event in auditEvents);
  return [...new Set<Topic>([...logTopics, ...known.flatMap(topicsOf)])];
}

/** Streams until the client goes or its credential stops working. */
async function streamEvents(
  application: Application,
  caller: Caller & { request: RequestFacts },
  response: ServerResponse,
  crowd: Crowd,
): Promise<void> {
  const { runtime } = application;
  let seen = await lastSequence(runtime.read(caller));
  let lookedAt = performance.now();
  const send = (text: string): void => {
    if (!response.writableEnded && !response.destroyed) response.write(`${text}\n\n`);
  };

  const sendNews = async (): Promise<boolean> => {
    if (response.writableEnded || response.destroyed) return false;
    const context = runtime.read(await authenticate(application, caller.request));
    const latest = await lastSequence(context);
    lookedAt = performance.now();
    if (latest === seen) return false;
    send(`event: changed\ndata: ${JSON.stringify(await topicsAfter(context, seen))}`);
    seen = latest;
    return true;
  };

  // One look runs at a time, and a burst of commits queues only one more.
  let queue = Promise.resolve();
  let isQueued = false;
  let rest = restMs.shortest;
  const look = (): void => {
    if (isQueued) return;
    isQueued = true;
    queue = queue
      .then(() =>
        crowd.enqueue(() => {
          isQueued = false;
          return sendNews();
        }),
      )
      .then(async (hadNews) => {
        if (hadNews) await pause(rest);
        rest = hadNews && isQueued ? Math.min(rest * 2, restMs.longest) : restMs.shortest;
      })
      .catch(() => void response.end());
  };

  if (response.destroyed) return;
  const timer = setInterval(() => {
    send(':');
    if (performance.now() > lookedAt + crowd.roundMs) look();
  }, pollMs);
  runtime.commits.on(caller.companyId, look);
  response.on('close', () => {
    clearInterval(timer);
    runtime.commits.off(caller.companyId, look);
  });
  response.writeHead(200, {
    'content-type': 'text/event-stream',
    'cache-control': 'no-store',
    'x-accel-buffering': 'no',
  });
  send(':');
}

/** Returns what counts the open streams. */
export function addEventStream(
  server: FastifyInstance,
  application: Application,
  factsOf: (request: FastifyRequest) => RequestFacts,
): () => number {
  const crowd = new Crowd();
  const open = crowd.responses;
  let isClosing = false;
  // They never end by themselves. Their consoles go on to another instance.
  server.addHook('preClose', (done) => {
    isClosing = true;
    for (const response of open) response.end();
    done();
  });

  server.get(eventsPath, async (request, reply) => {
    const [facts, response] = [factsOf(request), reply.raw];
    const caller = await authenticate(application, facts);
    await streamEvents(application, { ...caller, request: facts }, response, crowd);
    reply.hijack();
    if (isClosing) response.end();
    else if (!response.destroyed) open.add(response.once('close', () => open.delete(response)));
  });
  return () => open.size;
}
