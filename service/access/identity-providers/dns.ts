import { Resolver } from 'node:dns/promises';
import { refusal } from '#contract/platform/core';

/** The TXT records at a name. A hospital's own resolvers often hide its public zone, hence the setting. */
export async function textRecordsAt(name: string): Promise<string[]> {
  const resolver = new Resolver({ timeout: 3000, tries: 2 });
  const servers = process.env.LANYARD_DNS_SERVERS?.split(/[\s,]+/).filter(Boolean) ?? [];
  try {
    if (servers.length > 0) resolver.setServers(servers);
    // A long record comes in pieces.
    return (await resolver.resolveTxt(name)).map((pieces) => pieces.join('').trim());
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    if (code === 'ENOTFOUND' || code === 'ENODATA') return [];
    throw refusal('domainLookupFailed', { name, cause: code });
  }
}
