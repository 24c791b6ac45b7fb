import type { Channel, Provider } from '#contract/people/messaging';
import { refusal } from '#contract/platform/core';
import {
  allRows,
  lookup,
  sealedColumn,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';

declare module '#service/platform/core' {
  interface CompanyTables {
    messageProviders: { channel: Channel; settings: string; sealedSecret: string | null };
  }
}

export interface StoredProvider {
  provider: Provider;
  /** Empty for a mail relay that asks for no password. */
  secret: string;
}

const sealOwner = ({ companyId }: { companyId: string }, channel: Channel): string =>
  `${companyId}/provider/${channel}`;

const rowFor = ({ db }: ReadContext, channel: Channel) =>
  db.selectFrom('messageProviders').where('channel', '=', channel);

const channelsServed = lookup((db) => db.selectFrom('messageProviders').select('channel'), allRows);

export async function hasProvider(context: ReadContext, channel: Channel): Promise<boolean> {
  return (await channelsServed(context)).some((served) => served.channel === channel);
}

const missing = { email: 'noMailProvider', sms: 'noSmsProvider', call: 'noCallProvider' } as const;

export async function demandProvider(context: ReadContext, channel: Channel): Promise<void> {
  if (!(await hasProvider(context, channel))) throw refusal(missing[channel]);
}

export async function readProvider(
  context: ReadContext,
  channel: Channel,
): Promise<StoredProvider | undefined> {
  const row = await rowFor(context, channel).selectAll().executeTakeFirst();
  if (!row) return undefined;
  const { settings, sealedSecret } = row;
  return {
    provider: JSON.parse(settings) as Provider,
    secret: sealedSecret ? context.keyring.open(sealedSecret, sealOwner(context, channel)) : '',
  };
}

export async function dropProvider({ db }: WriteContext, channel: Channel): Promise<void> {
  await db.deleteFrom('messageProviders').where('channel', '=', channel).execute();
}

export async function storeProvider(
  context: WriteContext,
  channel: Channel,
  { provider, secret }: StoredProvider,
): Promise<void> {
  const sealedSecret = secret ? context.keyring.seal(secret, sealOwner(context, channel)) : null;
  await dropProvider(context, channel);
  await context.db
    .insertInto('messageProviders')
    .values({ channel, settings: JSON.stringify(provider), sealedSecret })
    .execute();
}

export const sealedProviderSecrets = sealedColumn(
  'messageProviders',
  'sealedSecret',
  ['companyId', 'channel'],
  (row) => sealOwner(row, row.channel),
);
