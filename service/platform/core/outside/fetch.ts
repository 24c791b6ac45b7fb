import { once } from 'node:events';
import { request as plainRequest, type IncomingMessage } from 'node:http';
import { request as secureRequest } from 'node:https';
import { isRefusal, refusal, type Refusal } from '#contract/platform/core';
import { checkedLookup, type Reach } from './reach.ts';

export interface OutsideRequest {
  reach: Reach;
  method?: string;
  headers?: Record<string, string>;
  body?: string | undefined;
  signal?: AbortSignal | undefined;
  /** For the whole exchange. */
  seconds?: number;
  largestBytes?: number;
  /** A larger answer then counts as having no body, and is no failure. */
  needsNoBody?: true;
  /** In PEM, in place of the system's authorities. */
  authority?: string | null | undefined;
}

const megabyte = 1024 * 1024;

/** Says why a connection failed, and keeps the error as its cause. */
export function connectionFailure(host: string, error: unknown): Refusal {
  if (isRefusal(error)) return error;
  const { message: text = '', code = '' } = error as Partial<NodeJS.ErrnoException>;
  const cause = (text || code).split(';')[0]?.slice(0, 200) ?? '';
  const name = /certificate/i.test(cause) ? 'outsideUntrusted' : 'outsideUnreachable';
  return Object.assign(refusal(name, { host, cause }), { cause: error });
}

async function bodyOf(
  answer: IncomingMessage,
  largestBytes: number,
): Promise<Buffer<ArrayBuffer> | null> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of answer as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > largestBytes) return null;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** It follows no redirect, which could lead a credential to a host that nobody chose. */
export async function fetchOutside(url: string | URL, request: OutsideRequest): Promise<Response> {
  const { reach, method = 'GET', body, seconds = 30, largestBytes = megabyte } = request;
  const { host, hostname, protocol } = new URL(url);
  const timeLimit = AbortSignal.timeout(seconds * 1000);
  try {
    const sending = (protocol === 'https:' ? secureRequest : plainRequest)(url, {
      method,
      headers: {
        'user-agent': 'Lanyard',
        ...request.headers,
        ...(body !== undefined && { 'content-length': Buffer.byteLength(body) }),
      },
      signal: AbortSignal.any(request.signal ? [timeLimit, request.signal] : [timeLimit]),
      lookup: await checkedLookup(hostname, reach),
      // A kept connection would be shared with companies whose reach is another.
      ...(reach !== 'anywhere' && { agent: false }),
      ...(request.authority && { ca: request.authority }),
    });
    // One that comes after the answer has begun ends the reading of its body.
    sending.on('error', () => undefined);
    const [answer] = (await once(sending.end(body), 'response')) as [IncomingMessage];
    const content = await bodyOf(answer, largestBytes);
    if (!content && !request.needsNoBody)
      throw refusal('outsideTooLarge', { host, limit: `${Math.ceil(largestBytes / 1024)} KB` });

    const status = answer.statusCode ?? 502;
    const headers = Object.entries(answer.headersDistinct).flatMap(([name, values = []]) =>
      values.map((value): [string, string] => [name, value]),
    );
    return new Response([204, 205, 304].includes(status) ? null : content, { status, headers });
  } catch (error) {
    throw timeLimit.aborted
      ? refusal('outsideTooSlow', { host, seconds })
      : connectionFailure(host, error);
  }
}
