import { rootCertificates } from 'node:tls';
import { expect, test } from 'vitest';
import { domainName } from '#contract/access/identity-providers';
import { isRefusal } from '#contract/platform/core';
import { readMetadata } from '#internal/service/access/identity-providers/saml-metadata.ts';
import { fc } from '#tests/rigs/seeded.ts';
import { samlMetadata as metadata } from './metadata.ts';

test.for([
  [' @Harbour.Example. ', 'harbour.example'],
  ['clínica.example', 'xn--clnica-4va.example'],
  ...['harbour', 'https://a.example', 'me@a.example', '*.a.example', '10.0.0.1', 'a..example'].map(
    (text) => [text, undefined],
  ),
])('the domain %s becomes %s', ([text, expected]) => {
  expect(domainName.safeParse(text).data).toBe(expected);
});

test('a domain that is accepted stays the same when it is read again', () => {
  fc.assert(
    fc.property(fc.oneof(fc.domain(), fc.string({ unit: 'grapheme' })), (text) => {
      const name = domainName.safeParse(text).data;
      return name === undefined || domainName.parse(name) === name;
    }),
  );
});

test('metadata gives the signing certificate and the redirect address, after a byte order mark too', () => {
  expect(readMetadata(`\ufeff${metadata}`)).toMatchObject({
    issuer: 'urn:example:idp',
    signOnUrl: 'https://idp.example/redirect',
    certificates: [rootCertificates[0].replace(/-----.*-----|\s/g, '')],
  });
});

test.for([
  [`<!DOCTYPE a [<!ENTITY b "c">]>${metadata}`, /DOCTYPE/],
  ['<a>'.repeat(100), /too deeply/],
  ['<html/>', /exactly one/],
  [`<all>${metadata}${metadata}</all>`, /exactly one/],
  [metadata.replace('https://idp.example/redirect', 'javascript:0'), /sign-on address/],
  [metadata.replace('use="signing"', 'use="encryption"'), /signing certificate/],
  [metadata.replace('MII', 'AAA'), /signing certificate/],
])('unusable metadata is refused with its cause (%#)', ([xml, cause]) => {
  expect(() => readMetadata(xml)).toThrow(cause);
});

test('damaged metadata is read or refused, and never a fault', () => {
  const place = fc.nat(metadata.length);
  fc.assert(
    fc.property(place, fc.nat(40), fc.string(), (start, length, text) => {
      try {
        const damaged = metadata.slice(0, start) + text + metadata.slice(start + length);
        return readMetadata(damaged).certificates.length > 0;
      } catch (error) {
        return isRefusal(error, 'identityProviderUnreadable');
      }
    }),
  );
});
