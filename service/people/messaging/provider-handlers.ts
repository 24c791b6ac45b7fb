import { X509Certificate } from 'node:crypto';
import {
  channel as channels,
  messaging,
  providerKinds,
  shortestSigningSecret,
  type Channel,
  type Provider,
} from '#contract/people/messaging';
import { invalidFields, message } from '#contract/platform/core';
import {
  changesBetween,
  handle,
  type DetailValue,
  type Handler,
  type ReadContext,
} from '#service/platform/core';
import { isMessagingService } from './carriers/twilio.ts';
import { phoneIn } from './addresses.ts';
import { dropProvider, readProvider, storeProvider, type StoredProvider } from './provider.ts';

/** Everything that decides who ends up holding the secret. */
function destinationOf(provider: Provider): string {
  if (provider.kind === 'webhook') return `webhook ${new URL(provider.url).origin}`;
  if (provider.kind === 'twilio') return `twilio ${provider.apiUrl} ${provider.accountSid}`;
  const { host, port, security, userName, authority } = provider;
  return JSON.stringify([host, port, security, userName, authority]);
}

function settledSecret(
  provider: Provider,
  given: string | undefined,
  old?: StoredProvider,
): string {
  if (provider.kind === 'smtp' && !provider.userName) {
    if (given) throw invalidFields({ 'provider.userName': message('fields', 'userNameNeeded') });
    return '';
  }
  if (given && provider.kind === 'webhook' && given.length < shortestSigningSecret) {
    const minimum = shortestSigningSecret;
    throw invalidFields({ secret: message('fields', 'tooShort', { minimum }) });
  }
  if (given) return given;
  if (old?.secret && destinationOf(old.provider) === destinationOf(provider)) return old.secret;
  throw invalidFields({ secret: message('fields', old?.secret ? 'secretAgain' : 'required') });
}

function fingerprintOf(authority: string): string {
  try {
    // A private key pasted with it would be shown to everyone who may view the settings.
    if (!authority.includes('PRIVATE KEY')) return new X509Certificate(authority).fingerprint256;
  } catch {
    // Refused below.
  }
  throw invalidFields({ 'provider.authority': message('fields', 'certificate') });
}

async function checked(context: ReadContext, channel: Channel, given: Provider): Promise<Provider> {
  const kinds: readonly string[] = providerKinds[channel];
  if (!kinds.includes(given.kind)) {
    const values = kinds.join(', ');
    throw invalidFields({ 'provider.kind': message('fields', 'oneOf', { values }) });
  }
  if (given.kind !== 'twilio' || (channel === 'sms' && isMessagingService(given.from)))
    return given;
  return { ...given, from: await phoneIn(context, given.from, 'provider.from') };
}

/** What the audit log says of a provider. An address's path and query may hold a key. */
function factsOf(provider: Provider | undefined): Record<string, DetailValue> {
  if (!provider) return {};
  if (provider.kind === 'webhook')
    return { provider: provider.kind, server: new URL(provider.url).origin };
  const shared = { provider: provider.kind, sender: provider.from };
  if (provider.kind === 'twilio')
    return { ...shared, server: provider.apiUrl, account: provider.accountSid };
  return {
    ...shared,
    server: `${provider.host}:${provider.port}`,
    account: provider.userName || null,
    encryption: provider.security,
    authority: provider.authority ? fingerprintOf(provider.authority) : null,
  };
}

export const channelSubject = (channel: Channel) => ({
  id: `provider-${channel}`,
  name: message('messaging', channel),
});

export const providerHandlers: Handler[] = [
  handle(messaging.providers, async (_, context) => {
    const rows = channels.options.map(async (channel) => {
      const stored = await readProvider(context, channel);
      return { channel, provider: stored?.provider ?? null, hasSecret: Boolean(stored?.secret) };
    });
    return { rows: await Promise.all(rows) };
  }),

  handle(messaging.saveProvider, async ({ channel, ...input }, context) => {
    const old = await readProvider(context, channel);
    const provider = await checked(context, channel, input.provider);
    const changes = changesBetween(factsOf(old?.provider), factsOf(provider));
    const secret = settledSecret(provider, input.secret, old);
    await storeProvider(context, channel, { provider, secret });
    context.audit({
      subject: channelSubject(channel),
      changes: Object.fromEntries(
        Object.entries(changes).filter(([, { before, after }]) => before !== after),
      ),
      detail: { newSecret: input.secret ? true : undefined },
    });
  }),

  handle(messaging.removeProvider, async ({ channel }, context) => {
    const old = await readProvider(context, channel);
    if (!old) return;
    await dropProvider(context, channel);
    const { server } = factsOf(old.provider);
    context.audit({ subject: channelSubject(channel), detail: { server } });
  }),
];
