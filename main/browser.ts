// Everything that leaves the console for the system browser.
import { shell } from 'electron';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { isLoopback, message, refusal, type ErrorName } from '#contract/platform/core';

export async function openInBrowser(url: string): Promise<void> {
  await shell.openExternal(url).catch(() => Promise.reject(refusal('browserNotOpened')));
}

/** A service may send the browser to its own pages, and nowhere else. */
export function checkedHostedUrl(text: string, serviceAddress: string): string {
  const [url, service] = [URL.parse(text), new URL(serviceAddress)];
  const isSameHost =
    url?.hostname === service.hostname ||
    (isLoopback(url?.hostname ?? '') && isLoopback(service.hostname));
  if (url && isSameHost && url.protocol === service.protocol && url.port === service.port)
    return url.href;
  throw refusal('publicAddressDiffers', { address: url?.origin ?? '' });
}

let waiting = new AbortController();

export function cancelBrowserWait(): void {
  waiting.abort();
}

/** Opens the page that `urlFor` gives, and waits for the browser to bring a code back on loopback. */
export async function codeFromBrowser(
  { minutes, givenUp }: { minutes: number; givenUp: ErrorName },
  urlFor: (returnPort: number) => Promise<string>,
): Promise<string> {
  cancelBrowserWait();
  waiting = new AbortController();
  const signal = AbortSignal.any([waiting.signal, AbortSignal.timeout(minutes * 60_000)]);
  const server = createServer((request, response) => {
    const code = URL.parse(request.url ?? '', 'http://127.0.0.1')?.searchParams.get('code');
    response.writeHead(code ? 200 : 404, {
      'content-type': 'text/plain; charset=utf-8',
      connection: 'close',
    });
    response.end(
      code ? message('browser', 'backToConsole') : '',
      () => code && server.emit('code', code),
    );
  });
  try {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const url = await urlFor((server.address() as AddressInfo).port);
    const arriving = once(server, 'code', { signal }).catch(() => Promise.reject(refusal(givenUp)));
    // Some desktops answer only when the browser has closed, so just a failure is waited for.
    const [code] = (await Promise.race([arriving, openInBrowser(url).then(() => arriving)])) as [
      string,
    ];
    return code;
  } finally {
    server.close();
  }
}
