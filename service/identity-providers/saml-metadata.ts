// Reads the three things that Lanyard needs from a SAML provider's metadata.
import { X509Certificate } from 'node:crypto';
import { SaxesParser } from 'saxes';
import { message } from '../../contract/core/index.ts';
import { isSecureAddress } from '../../contract/identity-providers/index.ts';
import { causeOf, unreadable } from './claims.ts';
import type { Peer } from './provider.ts';

const redirectBinding = 'urn:oasis:names:tc:SAML:2.0:bindings:HTTP-Redirect';
const deepestNesting = 50;

interface Described {
  issuer: string;
  signOnUrl: string;
  certificates: string[];
}

function providersIn(xml: string): Described[] {
  const parser = new SaxesParser({ xmlns: true });
  const open: { name: string; read: (attribute: string) => string }[] = [];
  const within = (wanted: string) => open.findLast(({ name }) => name === wanted);
  const providers: Described[] = [];
  let text = '';

  parser.on('doctype', () => parser.fail('a DOCTYPE is not allowed.'));
  parser.on('opentag', ({ local: name, attributes }) => {
    const read = (attribute: string): string => attributes[attribute]?.value.trim() ?? '';
    if (open.push({ name, read }) > deepestNesting) parser.fail('nested too deeply.');
    text = '';
    if (name === 'IDPSSODescriptor') {
      const issuer = within('EntityDescriptor')?.read('entityID') ?? '';
      providers.push({ issuer, signOnUrl: '', certificates: [] });
    }
    const provider = within('IDPSSODescriptor') && providers.at(-1);
    if (provider && name === 'SingleSignOnService' && read('Binding') === redirectBinding)
      provider.signOnUrl ||= read('Location');
  });
  parser.on('text', (part) => (text += part));
  parser.on('cdata', (part) => (text += part));
  parser.on('closetag', ({ local }) => {
    const key = within('IDPSSODescriptor') && within('KeyDescriptor');
    if (local === 'X509Certificate' && key && key.read('use') !== 'encryption')
      providers.at(-1)?.certificates.push(text.replace(/\s/g, ''));
    open.pop();
  });
  try {
    parser.write(xml.trimStart()).close();
  } catch (error) {
    throw unreadable(message('providerFaults', 'notXml', { cause: causeOf(error) }));
  }
  return providers;
}

function expiryOf(certificate: string): number {
  try {
    return new X509Certificate(Buffer.from(certificate, 'base64')).validToDate.getTime();
  } catch {
    throw unreadable(message('providerFaults', 'certificate'));
  }
}

export function readMetadata(xml: string): Peer {
  const providers = providersIn(xml);
  const [provider] = providers;
  if (!provider?.issuer || providers.length > 1)
    throw unreadable(message('providerFaults', 'notOneProvider'));
  if (!isSecureAddress(provider.signOnUrl)) throw unreadable(message('providerFaults', 'signOn'));
  if (provider.certificates.length === 0)
    throw unreadable(message('providerFaults', 'certificate'));
  return { ...provider, certificateExpiresAt: Math.max(...provider.certificates.map(expiryOf)) };
}
