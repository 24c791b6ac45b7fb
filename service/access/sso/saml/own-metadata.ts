import { samlAddressesOf } from '#contract/access/sso';
import { readCertificate, type ReadContext } from '#service/platform/core';
import type { KeyRow } from '../keys.ts';
import { nameIdFormats } from './attributes.ts';
import { fill } from './library.ts';

const urn = 'urn:oasis:names:tc:SAML:2.0';

function describeKey({ certificate }: KeyRow): string {
  const encoded = readCertificate(certificate ?? '')?.raw.toString('base64');
  return `<KeyDescriptor use="signing"><ds:KeyInfo><ds:X509Data>
    <ds:X509Certificate>${encoded}</ds:X509Certificate>
  </ds:X509Data></ds:KeyInfo></KeyDescriptor>`;
}

/**
 * With the next certificate too, so that an application which reads it is ready for the change.
 * samlify's own builder complains on the console about a provider that has no single logout.
 */
export function ownMetadata({ address }: ReadContext, hostName: string, keys: KeyRow[]): string {
  const { entityId, signOnUrl } = samlAddressesOf(address.url, hostName);
  const formats = [...new Set(Object.values(nameIdFormats))];
  return fill(
    `<EntityDescriptor xmlns="${urn}:metadata" xmlns:ds="http://www.w3.org/2000/09/xmldsig#" entityID="{entityId}">
      <IDPSSODescriptor protocolSupportEnumeration="${urn}:protocol">
        ${keys
          .filter(({ state }) => state !== 'retired')
          .map(describeKey)
          .join('')}
        ${formats.map((format) => `<NameIDFormat>${format}</NameIDFormat>`).join('')}
        <SingleSignOnService Binding="${urn}:bindings:HTTP-Redirect" Location="{signOnUrl}"/>
        <SingleSignOnService Binding="${urn}:bindings:HTTP-POST" Location="{signOnUrl}"/>
      </IDPSSODescriptor>
    </EntityDescriptor>`,
    { entityId, signOnUrl },
  );
}
