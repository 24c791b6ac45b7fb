// Events name only topics, so any member may hear them.
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { ServerResponse } from 'node:http';
import { setTimeout as pause } from 'node:timers/promises';
import { eventsPath } from '#contract/platform/core';
import { isPerson, serviceActor, type Actor, type RequestFacts } from '../context.ts';
import { authenticate, type Application } from '../pipeline.ts';
import { giveWay } from '../turns.ts';
import { CompanyNews } from './company-news.ts';

/** How soon a change by the command is noticed. The instances' own are sent at once. */
const pollMs = 2000;

/** Each piece of news makes every console reload, so the rests grow while an import keeps it coming. */
const restMs = { shortest: 100, longest: 3000 };

/** Between telling one person and the next, so that their reloads never crowd out people's work. */
const gapMs = 50;
const longestRoundMs = 10_000;

/** More than this is waiting only when the network's own buffers are full too. */
const mostUnread = 16 * 1024;

interface Stream {
  actor: Actor;
  request: RequestFacts;
  response: ServerResponse;
  /** The last record that it has been told of. */
  seen: number;
  checkedAt: number;
}

function send(response: ServerResponse, text: string): void {
  if (response.writableLength > mostUnread) response.destroy();
  if (!response.writableEnded && !response.destroyed) response.write(`${text}\n\n`);
}

/** A company's open streams on this instance. However many someone opens, they have one turn. */
class Audience {
  readonly streams = new Set<Stream>();
  readonly #application: Application;
  readonly #companyId: string;
  readonly #news = new CompanyNews();
  readonly #timer: NodeJS.Timeout;
  #isTelling = false;
  #isWanted = false;

  constructor(application: Application, companyId: string) {
    this.#application = application;
    this.#companyId = companyId;
    application.runtime.commits.on(companyId, this.#look);
    this.#timer = setInterval(() => {
      for (const { response } of this.streams) send(response, ':');
      this.#look();
    }, pollMs);
  }

  latest(): Promise<number> {
    const caller = { companyId: this.#companyId, actor: serviceActor };
    return this.#news.catchUp(this.#application.runtime.read(caller));
  }

  end(): void {
    clearInterval(this.#timer);
    this.#application.runtime.commits.off(this.#companyId, this.#look);
  }

  /** One round runs at a time, and a burst of commits asks for only one more. */
  readonly #look = (): void => {
    this.#isWanted = true;
    if (this.#isTelling) return;
    this.#isTelling = true;
    this.#goRound()
      .catch(() => this.streams.forEach(({ response }) => response.end()))
      .finally(() => (this.#isTelling = false));
  };

  async #goRound(): Promise<void> {
    for (let rest = restMs.shortest; this.#isWanted; rest = Math.min(rest * 2, restMs.longest)) {
      const restsUntil = performance.now() + rest;
      if (await this.#tellAll()) await pause(Math.max(0, restsUntil - performance.now()));
    }
  }

  /** Says whether there was news. */
  async #tellAll(): Promise<boolean> {
    const all = Map.groupBy(this.streams, ({ actor }) => actor.id);
    // Scripts reload no screens, so they come first and nobody waits after them.
    const { people = [], scripts = [] } = Object.groupBy(all.values(), ([first]) =>
      first && isPerson(first.actor) ? 'people' : 'scripts',
    );
    const gap = Math.min(gapMs, longestRoundMs / people.length);
    const checkedSince = performance.now() - Math.max(pollMs / 2, people.length * gap);
    this.#isWanted = false;
    let [latest, hadNews] = [await this.latest(), false];
    for (const streams of scripts)
      if (await this.#tell(streams, latest, checkedSince)) hadNews = true;
    for (const streams of people) {
      if (!(await this.#tell(streams, latest, checkedSince))) continue;
      hadNews = true;
      await pause(gap);
      if (this.#hasHeardMore()) latest = await this.latest();
    }
    return hadNews;
  }

  #hasHeardMore(): boolean {
    return this.#isWanted && this.streams.size > 0;
  }

  /** A stream hears nothing, and ends, once its credential has stopped working. */
  async #tell(streams: Stream[], latest: number, checkedSince: number): Promise<boolean> {
    const works = new Map<string, boolean>();
    let hadNews = false;
    for (const stream of streams) {
      const { request, response, seen, checkedAt } = stream;
      if (!this.streams.has(stream) || (seen >= latest && checkedAt > checkedSince)) continue;
      await giveWay();
      const credential = `${request.sourceIp} ${request.header('authorization')}`;
      if (!works.has(credential))
        works.set(
          credential,
          await authenticate(this.#application, request).then(Boolean, () => false),
        );
      stream.checkedAt = performance.now();
      if (!works.get(credential)) response.end();
      else if (seen < latest) {
        send(response, `event: changed\ndata: ${JSON.stringify(this.#news.topicsAfter(seen))}`);
        [stream.seen, hadNews] = [latest, true];
      }
    }
    return hadNews;
  }
}

/** Returns what counts the open streams. */
export function addEventStream(
  server: FastifyInstance,
  application: Application,
  factsOf: (request: FastifyRequest) => RequestFacts,
): () => number {
  const audiences = new Map<string, Audience>();
  const open = (): Stream[] => [...audiences.values()].flatMap(({ streams }) => [...streams]);
  let isClosing = false;
  // They never end by themselves. Their consoles go on to another instance.
  server.addHook('preClose', (done) => {
    isClosing = true;
    for (const { response } of open()) response.end();
    done();
  });

  server.get(eventsPath, async (incoming, reply) => {
    const [request, response] = [factsOf(incoming), reply.raw];
    const { companyId, actor } = await authenticate(application, request);
    if (response.destroyed) return;
    const audience = audiences.get(companyId) ?? new Audience(application, companyId);
    // It is told nothing until it knows where it starts.
    const stream = { actor, request, response, seen: Infinity, checkedAt: performance.now() };
    audiences.set(companyId, audience);
    response.once('close', () => {
      audience.streams.delete(stream);
      if (audience.streams.size > 0) return;
      audience.end();
      audiences.delete(companyId);
    });
    audience.streams.add(stream);
    reply.hijack();
    response.writeHead(200, {
      'content-type': 'text/event-stream',
      'cache-control': 'no-store',
      'x-accel-buffering': 'no',
    });
    try {
      stream.seen = await audience.latest();
      send(response, ':');
    } catch {
      response.end();
    }
    if (isClosing) response.end();
  });
  return () => open().length;
}
