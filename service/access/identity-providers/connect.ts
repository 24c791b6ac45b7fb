// Reads what a provider publishes about itself. It runs before the transaction that saves it.
import {
  largestMetadata,
  providerTypes,
  type Connection,
} from '#contract/access/identity-providers';
import { invalidFields, message } from '#contract/platform/core';
import { reachOf } from '#service/platform/companies';
import { fetchOutside, type ReadContext } from '#service/platform/core';
import { unreadable } from './claims.ts';
import type { Peer, Provider } from './provider.ts';

type Connected = Pick<Provider, 'type' | 'settings' | 'peer' | 'sealedSecret'>;
type SamlConnection = Extract<Connection, { type: typeof providerTypes.saml }>;

async function fetchMetadata(context: ReadContext, url: string): Promise<string> {
  const reach = await reachOf(context);
  const answer = await fetchOutside(url, { reach, seconds: 15, largestBytes: largestMetadata });
  if (!answer.ok) throw unreadable(message('providerFaults', 'status', { status: answer.status }));
  return answer.text();
}

async function samlPeer(
  context: ReadContext,
  { metadata, metadataUrl }: SamlConnection,
  known: Peer | undefined,
): Promise<Peer> {
  const xml = metadataUrl ? !metadata && (await fetchMetadata(context, metadataUrl)) : metadata;
  if (typeof xml === 'string') return (await import('./saml-metadata.ts')).readMetadata(xml);
  if (known && !metadataUrl) return known;
  throw invalidFields({ 'connection.metadataUrl': message('fields', 'oneMetadata') });
}

export async function connect(
  context: ReadContext,
  id: string,
  connection: Connection,
  before?: Provider,
): Promise<Connected> {
  if (before && before.type !== connection.type)
    throw invalidFields({ 'connection.type': message('fields', 'providerTypeFixed') });
  if (connection.type === providerTypes.saml) {
    const { type, metadataUrl, subjectAttribute, addressAttribute } = connection;
    const peer = await samlPeer(context, connection, before?.peer);
    const settings = { metadataUrl, subjectAttribute, addressAttribute };
    return { type, settings, peer, sealedSecret: null };
  }

  const { type, clientSecret, ...settings } = connection;
  const issuer =
    'tenantId' in settings
      ? `${settings.authority.replace(/\/$/, '')}/${settings.tenantId}/v2.0`
      : settings.issuer;
  const peer = await (await import('./oidc.ts')).discover(context, issuer, settings.clientId);
  // The stored secret goes to nobody but the issuer that it was typed for.
  const kept = before?.peer.issuer === peer.issuer ? before.sealedSecret : null;
  const sealedSecret = clientSecret ? context.keyring.seal(clientSecret, id) : kept;
  if (!sealedSecret)
    throw invalidFields({ 'connection.clientSecret': message('fields', 'clientSecretNeeded') });
  return { type, settings, peer, sealedSecret };
}

/** What decides who can speak as the provider. Metadata from the same address is the same speaker's. */
export function trustIn({ settings, peer }: Connected): string {
  return JSON.stringify([settings, settings.metadataUrl ? null : peer.certificates, peer.issuer]);
}
