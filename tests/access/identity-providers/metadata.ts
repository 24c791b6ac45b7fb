import { rootCertificates } from 'node:tls';

const key = (use, pem) => `<md:KeyDescriptor use="${use}"><KeyInfo><X509Data><X509Certificate>
  ${pem.replace(/-----.*-----/g, '')}</X509Certificate></X509Data></KeyInfo></md:KeyDescriptor>`;

const binding = 'urn:oasis:names:tc:SAML:2.0:bindings';

/** Of a provider that no test visits, so any certificate will do. */
export const samlMetadata = `<md:EntityDescriptor xmlns:md="urn:oasis:names:tc:SAML:2.0:metadata"
  entityID="urn:example:idp"><md:IDPSSODescriptor>
  ${key('signing', rootCertificates[0])}${key('encryption', rootCertificates[1])}
  <md:SingleSignOnService Binding="${binding}:HTTP-POST" Location="https://idp.example/post"/>
  <md:SingleSignOnService Binding="${binding}:HTTP-Redirect" Location="https://idp.example/redirect"/>
  </md:IDPSSODescriptor></md:EntityDescriptor>`;
