import type { FastifyRequest } from 'fastify';
import { isIP } from 'node:net';
import { isLoopback, refusal } from '#contract/platform/core';
import type { PublicAddress } from '../context.ts';
import type { InstallationDb } from '../database/tables.ts';
import type { Runtime } from '../runtime.ts';

/** The active company whose custom host name this is. The usual names cost no look-up. */
async function companyAtHost(
  installation: InstallationDb,
  host: string | undefined,
  address: PublicAddress,
): Promise<string | undefined> {
  const name = URL.parse(`http://${host ?? ''}`)?.hostname;
  if (!name || isIP(name) || isLoopback(name) || name === new URL(address.url).hostname)
    return undefined;
  const company = await installation
    .selectFrom('companies')
    .select('companyId')
    .where((row) => row.and({ customHost: name, status: 'active' }))
    .executeTakeFirst();
  return company?.companyId;
}

/**
 * Keeps web pages away from the service. A page can point its own name at a loopback port, so the
 * Host must be one of ours, and a browser's Origin must be the service itself.
 */
function isOwnHost(
  { host, origin }: { host?: string | undefined; origin?: string | undefined },
  { listen, publicUrl }: { listen: string; publicUrl?: string | undefined },
  isKnownName: boolean,
): boolean {
  const asked = URL.parse(`http://${host ?? ''}`);
  if (!asked) return false;
  const published = publicUrl ? new URL(publicUrl) : undefined;
  const answersToAnyName = !published && !isLoopback(listen);
  const isKnown =
    isKnownName || isLoopback(asked.hostname) || asked.hostname === published?.hostname;
  if (!answersToAnyName && !isKnown) return false;
  return origin === undefined || origin === published?.origin || URL.parse(origin)?.host === host;
}

/** Refuses a request that is not meant for this service. Gives the company whose own name it came to. */
export async function checkHost(
  request: FastifyRequest,
  { installation, address }: Runtime,
  options: { listen: string; publicUrl?: string | undefined; tls?: object | undefined },
): Promise<string | undefined> {
  const { host, origin } = request.headers;
  const { isProbe, takesOtherOrigins } = request.routeOptions.config;
  const companyId = isProbe ? undefined : await companyAtHost(installation, host, address);
  // A shared desk has whatever name the network gives it, and no other site has its certificate.
  const isSharedDesk = !options.tls && 'encrypted' in request.socket;
  const asksForInstance = isProbe && (!isLoopback(options.listen) || options.publicUrl);
  const isKnown = companyId !== undefined || isSharedDesk || Boolean(asksForInstance);
  if (!isOwnHost(takesOtherOrigins ? { host } : { host, origin }, options, isKnown))
    throw refusal('wrongHost');
  return companyId;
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
