import { deflateRawSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { isRefusal } from '#contract/platform/core';
import { readApplicationMetadata } from '#internal/service/access/sso/saml/application-metadata.ts';
import { fill } from '#internal/service/access/sso/saml/library.ts';
import { readRequest } from '#internal/service/access/sso/saml/request.ts';
import { fc } from '#tests/rigs/seeded.ts';

const request =
  '<p:AuthnRequest xmlns:p="urn:p" ID="_1"><Issuer>{issuer}</Issuer></p:AuthnRequest>';
const metadata = `<EntityDescriptor entityID="urn:a"><SPSSODescriptor AuthnRequestsSigned="1">
  <AssertionConsumerService Binding="urn:oasis:names:tc:SAML:2.0:bindings:HTTP-POST" Location="https://a.example"/>
  <KeyDescriptor><X509Certificate>AAAA</X509Certificate></KeyDescriptor></SPSSODescriptor></EntityDescriptor>`;

test('any text that is filled in reads back the same, deflated or not', () => {
  fc.assert(
    fc.property(fc.string(), fc.constantFrom(deflateRawSync, Buffer.from), (text, pack) => {
      const issuer = `urn:${text}.`;
      expect(readRequest(pack(fill(request, { issuer })).toString('base64')).issuer).toBe(issuer);
    }),
  );
});

test.for([
  ['request', request, (xml) => readRequest(Buffer.from(xml).toString('base64'))],
  ['metadata', metadata, readApplicationMetadata],
])('a damaged %s is read or refused, and never crashes', ([, whole, read]) => {
  fc.assert(
    fc.property(fc.nat(whole.length), fc.nat(20), fc.string(), (at, cut, added) => {
      try {
        return !!read(whole.slice(0, at) + added + whole.slice(at + cut));
      } catch (error) {
        return isRefusal(error);
      }
    }),
  );
});
