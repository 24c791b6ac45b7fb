// Reads an AuthnRequest, which comes deflated in an address or plain in a form.
import { inflateRawSync } from 'node:zlib';
import { message, refusal } from '#contract/platform/core';
import { readXml } from '#service/platform/core';
import { isTrue } from './application-metadata.ts';

export interface AuthnRequest {
  xml: string;
  id: string;
  issuer: string;
  destination: string | undefined;
  consumerUrl: string | undefined;
  isByIndex: boolean;
  needsFreshSignIn: boolean;
  isPassive: boolean;
}

const longestRequest = 64 * 1024;

function decode(encoded: string): string {
  const bytes = Buffer.from(encoded, 'base64');
  try {
    return inflateRawSync(bytes, { maxOutputLength: longestRequest }).toString();
  } catch {
    return bytes.toString();
  }
}

export function readRequest(encoded: string): AuthnRequest {
  try {
    const xml = decode(encoded);
    const { name, attributes, children } = readXml(xml);
    const issuer = children.find((child) => child.name === 'Issuer')?.text.trim();
    const id = attributes.ID ?? '';
    if (name !== 'AuthnRequest' || !issuer || !/^[\w.-]{1,256}$/.test(id))
      throw new Error(message('ssoFaults', 'notRequest'));
    return {
      ...{ xml, id, issuer },
      destination: attributes.Destination,
      consumerUrl: attributes.AssertionConsumerServiceURL,
      isByIndex:
        !attributes.AssertionConsumerServiceURL && !!attributes.AssertionConsumerServiceIndex,
      needsFreshSignIn: isTrue(attributes.ForceAuthn),
      isPassive: isTrue(attributes.IsPassive),
    };
  } catch (error) {
    throw refusal('samlRequestUnreadable', { problem: (error as Error).message });
  }
}

/** What a redirect's signature covers: these fields, in this order, encoded as they came. */
export function signedPartOf(url: string): string {
  const pairs = url.slice(url.indexOf('?') + 1).split('&');
  return ['SAMLRequest', 'RelayState', 'SigAlg']
    .flatMap((name) => pairs.filter((pair) => pair.startsWith(`${name}=`)))
    .join('&');
}
