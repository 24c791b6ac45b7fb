import { isLoopback } from '../../../contract/core/index.ts';
import type { PublicAddress } from '../context.ts';

/**
 * Keeps web pages away from the service. A page can point its own name at a loopback port, so the
 * Host must be one of ours, and a browser's Origin must be the service itself.
 */
export function isOwnHost(
  { host, origin }: { host?: string | undefined; origin?: string | undefined },
  { listen, publicUrl }: { listen: string; publicUrl?: string | undefined },
): boolean {
  const asked = URL.parse(`http://${host ?? ''}`);
  if (!asked) return false;
  const published = publicUrl ? new URL(publicUrl) : undefined;
  const answersToAnyName = !published && !isLoopback(listen);
  if (!answersToAnyName && !isLoopback(asked.hostname) && asked.hostname !== published?.hostname)
    return false;
  return origin === undefined || origin === published?.origin || URL.parse(origin)?.host === host;
}

/** Never taken from a request's Host, with which anyone could have a reset link point at themself. */
export function publicAddressOf(
  { publicUrl, tls }: { publicUrl?: string | undefined; tls?: object | undefined },
  port: number,
): PublicAddress {
  // By name, because a passkey cannot belong to an IP address.
  const local = `${tls ? 'https' : 'http'}://localhost:${port}`;
  return { url: new URL(publicUrl ?? local).origin, isReachable: publicUrl !== undefined };
}
