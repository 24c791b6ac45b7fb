// What Microsoft's and Google's directories have in common: a bearer token, JSON, and throttling.
import { setTimeout as pause } from 'node:timers/promises';
import { refusal, z, type Refusal } from '#contract/platform/core';
import { fetchOutside, type OutsideRequest } from '#service/platform/core';
import type { Surroundings } from './connector.ts';

export type WebSurroundings = Omit<Surroundings, 'mapping'>;

export interface Answer {
  status: number;
  body: unknown;
}

export interface WebService {
  apiUrl: string;
  tokenUrl: string;
  tokenRequest(): Promise<Record<string, string>> | Record<string, string>;
  /** Whether a refusal of the token request means that an administrator must consent again. */
  needsConsent(error: string, description: string): boolean;
  isThrottled?(answer: Answer): boolean;
}

/** A list without the records that cannot be read, so that one of those does not fail the whole read. */
export const readableOf = <Shape extends z.ZodType>(shape: Shape) =>
  z.array(z.unknown()).transform((all) =>
    all.flatMap((one): z.output<Shape>[] => {
      const parsed = shape.safeParse(one);
      return parsed.success ? [parsed.data] : [];
    }),
  );

const mostTries = 6;
const longestWaitSeconds = 300;
const largestBytes = 16 * 1024 * 1024;

const tokenAnswer = z
  .object({ access_token: z.string(), error: z.string(), error_description: z.string() })
  .partial();
const errorAnswer = z.object({ error: z.object({ message: z.string() }) });

const firstLine = (text: string): string => text.split(/[\r\n]/)[0]?.slice(0, 300) ?? '';

/** Retry-After is seconds or a date. Without it, each wait is twice the last. */
export function secondsToWait(retryAfter: string | null, tries: number, now: number): number {
  const asked = /^\d+$/.test(retryAfter ?? '')
    ? Number(retryAfter)
    : (Date.parse(retryAfter ?? '') - now) / 1000;
  return Number.isNaN(asked) ? 2 ** (tries - 1) : Math.max(0, asked);
}

/** The text at a dotted path. In a list, a step may name an item's type, and otherwise the primary item is taken. */
export function textAt(value: unknown, [step, ...rest]: string[]): string {
  if (Array.isArray(value)) {
    const items = value as ({ type?: unknown; primary?: unknown } | null)[];
    const typed = step && items.find((item) => item?.type === step);
    if (typed) return textAt(typed, rest);
    return textAt(items.find((item) => item?.primary) ?? items[0], step ? [step, ...rest] : []);
  }
  if (!step) return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
  return value && typeof value === 'object' ? textAt(Reflect.get(value, step), rest) : '';
}

export class WebApi {
  readonly #service: WebService;
  readonly #around: WebSurroundings;
  #token: string | undefined;

  constructor(service: WebService, around: WebSurroundings) {
    this.#service = service;
    this.#around = around;
  }

  /** Null for what is not there, or is there no longer. A link that the service gave may be passed whole. */
  async get<Shape extends z.ZodType>(
    path: string,
    shape: Shape,
    isGone?: (answer: Answer) => boolean,
  ): Promise<z.output<Shape> | null> {
    const { apiUrl } = this.#service;
    const url = URL.parse(path.startsWith('/') ? apiUrl.replace(/\/$/, '') + path : path);
    // The token would go with it.
    if (url?.origin !== new URL(apiUrl).origin) throw this.unexpected();

    let answer = await this.#ask(url);
    if (answer.status === 401) {
      // A long read outlasts its token.
      this.#token = undefined;
      answer = await this.#ask(url);
    }
    if (answer.status === 404 || answer.status === 410 || isGone?.(answer)) return null;
    if (answer.status !== 200) throw refusalFor(answer);
    const parsed = shape.safeParse(answer.body);
    if (!parsed.success) throw this.unexpected();
    return parsed.data;
  }

  unexpected(): Refusal {
    return refusal('directoryAnswerOdd', { host: new URL(this.#service.apiUrl).host });
  }

  async #ask(url: URL): Promise<Answer> {
    this.#token ??= await this.#signIn();
    return this.#send(url, { headers: { authorization: `Bearer ${this.#token}` } });
  }

  async #signIn(): Promise<string> {
    const { status, body } = await this.#send(new URL(this.#service.tokenUrl), {
      method: 'POST',
      headers: { 'content-type': 'application/x-www-form-urlencoded' },
      body: new URLSearchParams(await this.#service.tokenRequest()).toString(),
    });
    const {
      access_token: token,
      error = '',
      error_description: said = '',
    } = tokenAnswer.safeParse(body).data ?? {};
    if (token) return token;
    const cause = firstLine(said || error || `HTTP ${status}`).replaceAll(this.#around.secret, '…');
    throw refusal(
      this.#service.needsConsent(error, said) ? 'directoryConsent' : 'directoryCredentials',
      { cause },
    );
  }

  async #send(url: URL, request: Partial<OutsideRequest>): Promise<Answer> {
    const { reach, onProgress } = this.#around;
    for (let tries = 1; ; tries += 1) {
      const response = await fetchOutside(url, { ...request, reach, largestBytes });
      const answer = {
        status: response.status,
        body: (await response.json().catch(() => null)) as unknown,
      };
      const isPassing =
        [429, 500, 502, 503, 504].includes(answer.status) || this.#service.isThrottled?.(answer);
      if (!isPassing) return answer;

      const seconds = secondsToWait(response.headers.get('retry-after'), tries, Date.now());
      // Where nothing reports progress, someone is waiting at a screen.
      if (tries === mostTries || seconds > (onProgress ? longestWaitSeconds : 2))
        throw refusal('directoryBusy', { host: url.host, status: answer.status });
      for (let left = seconds; left > 0; left -= 1) {
        await pause(Math.min(left, 1) * 1000);
        await onProgress?.();
      }
    }
  }
}

function refusalFor({ status, body }: Answer): Refusal {
  const cause = firstLine(errorAnswer.safeParse(body).data?.error.message ?? `HTTP ${status}`);
  if (status === 401) return refusal('directoryCredentials', { cause });
  return refusal(status === 403 ? 'directoryConsent' : 'directoryRefused', { cause });
}

/** A service that hands out links for ever must not hold a job for ever. */
export const mostPages = 5000;
