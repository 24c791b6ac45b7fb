// Reads the three things that Lanyard needs from a SAML provider's metadata.
import { isSecureAddress } from '#contract/access/identity-providers';
import { message } from '#contract/platform/core';
import {
  elementsNamed,
  readCertificate,
  readXml,
  signingCertificatesIn,
  type XmlElement,
} from '#service/platform/core';
import { causeOf, unreadable } from './claims.ts';
import type { Peer } from './provider.ts';

const redirectBinding = 'urn:oasis:names:tc:SAML:2.0:bindings:HTTP-Redirect';

function entitiesIn(xml: string): XmlElement[] {
  try {
    return elementsNamed(readXml(xml), 'EntityDescriptor');
  } catch (error) {
    throw unreadable(message('providerFaults', 'notXml', { cause: causeOf(error) }));
  }
}

function expiryOf(text: string): number {
  const certificate = readCertificate(text);
  if (!certificate) throw unreadable(message('providerFaults', 'certificate'));
  return certificate.validToDate.getTime();
}

export function readMetadata(xml: string): Peer {
  const [provider, another] = entitiesIn(xml).flatMap((entity) =>
    elementsNamed(entity, 'IDPSSODescriptor').map((descriptor) => ({
      issuer: entity.attributes.entityID ?? '',
      signOnUrl:
        elementsNamed(descriptor, 'SingleSignOnService').find(
          ({ attributes }) => attributes.Binding === redirectBinding,
        )?.attributes.Location ?? '',
      certificates: signingCertificatesIn(descriptor),
    })),
  );
  if (!provider?.issuer || another) throw unreadable(message('providerFaults', 'notOneProvider'));
  if (!isSecureAddress(provider.signOnUrl)) throw unreadable(message('providerFaults', 'signOn'));
  if (provider.certificates.length === 0)
    throw unreadable(message('providerFaults', 'certificate'));
  return { ...provider, certificateExpiresAt: Math.max(...provider.certificates.map(expiryOf)) };
}
