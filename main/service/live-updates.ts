import { setTimeout as pause } from 'node:timers/promises';
import { isRefusal, type Topic } from '#contract/platform/core';
import type { Gateway } from './gateway.ts';
import type { Session } from './session.ts';

export interface LiveListener {
  changed(topics: Topic[] | null): void;
  connected(isConnected: boolean): void;
  sessionEnded(error: unknown): void;
}

type Credential = Pick<Session, 'withToken'>;

const retryMs = 1000;

/** The service sends something every two seconds, so this much silence is a dead connection. */
const silenceMs = 10_000;

async function readStream(
  gateway: Gateway,
  session: Credential,
  listener: LiveListener,
  stopped: AbortSignal,
): Promise<void> {
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(), silenceMs);
  try {
    const signal = AbortSignal.any([stopped, silence.signal]);
    const stream = await session.withToken((accessToken) =>
      gateway.openEvents(accessToken, signal),
    );
    if (stopped.aborted) return;
    listener.connected(true);
    listener.changed(null);

    let pending = '';
    for await (const chunk of stream.pipeThrough(new TextDecoderStream())) {
      timer.refresh();
      const events = (pending + chunk).split('\n\n');
      pending = events.pop() ?? '';
      for (const event of events) {
        const [, data] = /^event: changed\ndata: (.*)$/.exec(event) ?? [];
        if (data) listener.changed(JSON.parse(data) as Topic[]);
      }
    }
  } finally {
    clearTimeout(timer);
  }
}

/** Follows the service's event stream, and reconnects, until `stopped` aborts or the session ends. */
export async function followLiveUpdates(
  gateway: Gateway,
  session: Credential,
  listener: LiveListener,
  stopped: AbortSignal,
): Promise<void> {
  while (!stopped.aborted) {
    try {
      // The service ends the stream when the access token expires, which is no loss of connection.
      await readStream(gateway, session, listener, stopped);
      await pause(50);
    } catch (error) {
      if (stopped.aborted) return;
      if (isRefusal(error, 'unauthorized')) return listener.sessionEnded(error);
      listener.connected(false);
      await pause(retryMs);
    }
  }
}
