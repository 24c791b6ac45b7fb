// All that calls samlify. The library is large, so this file is loaded on first use.
import samlify from 'samlify';
import type { ReadContext } from '#service/platform/core';
import { privateKeyOf, type KeyRow } from '../keys.ts';

const { SamlLib, SPMetadata, Constants } = samlify;

const { RSA_SHA256, RSA_SHA512 } = Constants.algorithms.signature;
const strongAlgorithms: string[] = [RSA_SHA256, RSA_SHA512];

/** Signs the element at this path, just after its issuer. */
export function sign(context: ReadContext, key: KeyRow, xml: string, path: string[]): string {
  const xpathOf = (names: string[]): string =>
    names.map((name) => `/*[local-name(.)='${name}']`).join('');
  return SamlLib.constructSAMLSignature({
    rawSamlMessage: xml,
    referenceTagXPath: xpathOf(path),
    privateKey: privateKeyOf(context, key),
    signingCert: samlify.Utility.normalizeCerString(key.certificate ?? ''),
    signatureAlgorithm: RSA_SHA256,
    signatureConfig: {
      prefix: 'ds',
      location: { reference: xpathOf([...path, 'Issuer']), action: 'after' },
    },
    isBase64Output: false,
  });
}

/** Escapes each value, and drops an attribute whose value is null. */
export const fill = (template: string, values: Record<string, string | null>): string =>
  SamlLib.replaceTagsByValue(template.replace(/>\s+</g, '><').replace(/\s+/g, ' '), values);

type Signed = { xml: string } | { text: string; signature: string; algorithm: string };

export function isSignedWith(certificate: string, signed: Signed): boolean {
  try {
    const metadata = SPMetadata({ entityID: 'application', signingCert: certificate });
    if ('xml' in signed) {
      const options = { metadata, allowedSignatureAlgorithms: strongAlgorithms };
      return SamlLib.verifySignature(signed.xml, options)[0];
    }
    const { text, signature, algorithm } = signed;
    return (
      strongAlgorithms.includes(algorithm) &&
      SamlLib.verifyMessageSignature(metadata, text, Buffer.from(signature, 'base64'), algorithm)
    );
  } catch {
    return false;
  }
}
