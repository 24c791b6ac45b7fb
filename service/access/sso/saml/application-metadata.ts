import type { sso } from '#contract/access/sso';
import { message, refusal, type OutputOf } from '#contract/platform/core';
import {
  elementsNamed,
  readCertificate,
  readXml,
  signingCertificatesIn,
  type XmlElement,
} from '#service/platform/core';
import { nameIdFormats } from './attributes.ts';

const postBinding = 'urn:oasis:names:tc:SAML:2.0:bindings:HTTP-POST';

export const isTrue = (text: string | undefined): boolean => text === 'true' || text === '1';

const unreadable = (cause: string) => refusal('samlMetadataUnreadable', { cause });

function entitiesIn(xml: string): XmlElement[] {
  try {
    return elementsNamed(readXml(xml), 'EntityDescriptor');
  } catch (error) {
    throw unreadable((error as Error).message);
  }
}

export function readApplicationMetadata(xml: string): OutputOf<typeof sso.readMetadata> {
  const [found, another] = entitiesIn(xml).flatMap((entity) =>
    elementsNamed(entity, 'SPSSODescriptor').map((descriptor) => ({ entity, descriptor })),
  );
  const entityId = found?.entity.attributes.entityID;
  if (!found || !entityId || another) throw unreadable(message('ssoFaults', 'notOne'));
  const { descriptor } = found;

  const consumerUrls = elementsNamed(descriptor, 'AssertionConsumerService')
    .map(({ attributes }) => attributes)
    .filter(({ Binding }) => Binding === postBinding)
    .sort((a, b) => Number(isTrue(b.isDefault)) - Number(isTrue(a.isDefault)))
    .flatMap(({ Location }) => Location ?? []);
  if (consumerUrls.length === 0) throw unreadable(message('ssoFaults', 'noConsumer'));

  const formats = elementsNamed(descriptor, 'NameIDFormat').map(({ text }) => text.trim());
  const wantsId =
    formats.includes(nameIdFormats.uniqueUserId) && !formats.includes(nameIdFormats.email);
  const [certificate = ''] = signingCertificatesIn(descriptor);
  const signsRequests = isTrue(descriptor.attributes.AuthnRequestsSigned);
  return {
    entityId,
    consumerUrls: [...new Set(consumerUrls)],
    nameId: wantsId ? 'uniqueUserId' : 'email',
    requestCertificate: (signsRequests && readCertificate(certificate)?.toString()) || null,
  };
}
