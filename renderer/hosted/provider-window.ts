// A hosted page sends a second window to the provider, so that it keeps its own place and its verifier.
import {
  authRequestFor,
  authRequestMinutes,
  type ProviderRequest,
} from '#contract/access/identity-providers';
import { newVerifier } from '#contract/methods/passkeys';
import { refusal } from '#contract/platform/core';
import { callService } from './call-service.ts';

/** The windows have no handle on each other once one has been to another site. */
const channelName = 'provider-code';

let waiting = new AbortController();

export const cancelProviderWait = (): void => waiting.abort();

/** For the window that has come back. */
export function handOverCode(code: string): void {
  new BroadcastChannel(channelName).postMessage(code);
  window.close();
}

export async function askProviderInWindow(request: ProviderRequest): Promise<string> {
  cancelProviderWait();
  waiting = new AbortController();
  const signal = AbortSignal.any([
    waiting.signal,
    AbortSignal.timeout(authRequestMinutes * 60_000),
  ]);
  // Before anything is awaited: a browser allows a new window only straight after a press.
  const opened = window.open('', '_blank', 'popup,width=520,height=700');
  if (!opened) throw refusal('idpWindowBlocked');
  const channel = new BroadcastChannel(channelName);
  try {
    const { codeChallenge, answerWith } = await newVerifier();
    const { operation, input } = authRequestFor(request, { codeChallenge });
    opened.location.href = (await callService(operation, input)).url;
    const code = await new Promise<string>((resolve, reject) => {
      const giveUp = (): void => reject(refusal('idpCancelled'));
      if (signal.aborted) giveUp();
      signal.addEventListener('abort', giveUp);
      channel.addEventListener('message', ({ data }) => resolve(String(data)));
    });
    return answerWith(code);
  } finally {
    channel.close();
    opened.close();
  }
}
