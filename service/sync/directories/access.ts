// The way to one person's account in their LDAP directory, within a time limit.
import { once } from 'node:events';
import { refusal } from '#contract/platform/core';
import { directoryTypes } from '#contract/sync/directories';
import type { UserRow } from '#service/people/users';
import type { ReadContext } from '#service/platform/core';
import type { LdapAccount } from './connectors/ldap/account.ts';
import { readDirectories, surroundingsOf, type StoredDirectory } from './directory.ts';
import { linkOf } from './links.ts';

/** For the whole exchange, from looking up the server's name on. */
export const patienceMs = { password: 4500, tap: 1000, tapWhenSlow: 100, change: 20_000 };

export interface Access {
  directory: StoredDirectory;
  mayChange: boolean;
  use: <Value>(limitMs: number, work: (account: LdapAccount) => Promise<Value>) => Promise<Value>;
}

export async function accessTo(
  context: ReadContext,
  user: UserRow | undefined,
): Promise<Access | undefined> {
  if (!user?.sourceId) return undefined;
  const directory = (await readDirectories(context)).find(({ id }) => id === user.sourceId);
  const connection = directory?.connection;
  if (!directory || connection?.type !== directoryTypes.ldap) return undefined;
  return {
    directory,
    mayChange: connection.isEnableAdFunctionsAdmin,
    async use(limitMs, work) {
      const { withAccount } = await import('./connectors/ldap/account.ts');
      const externalId = (await linkOf(context, user.id))?.externalId ?? '';
      const signal = AbortSignal.timeout(limitMs);
      const around = { ...(await surroundingsOf(context, directory)), signal };
      // The signal closes the connection, but cannot cut a name's lookup short.
      const tooSlow = once(signal, 'abort').then(() => {
        throw refusal('outsideTooSlow', { host: connection.host, seconds: limitMs / 1000 });
      });
      return Promise.race([tooSlow, withAccount(connection, around, externalId, work)]);
    },
  };
}
