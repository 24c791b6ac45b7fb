import { message, z } from '#contract/platform/core';
import { addressList, isSafeWebAddress, webAddress } from './address.ts';

/** An app on a phone or a desktop is called back by a scheme that is its maker's domain, reversed. */
const isAppAddress = (text: string): boolean =>
  /^[a-z][a-z\d-]*(\.[a-z\d-]+)+:\/\S*$/.test(text) && URL.canParse(text);

const returnAddresses = addressList(
  (text) => isSafeWebAddress(text) || isAppAddress(text),
  'redirectAddress',
);

/** RFC 8252 gives such an app its own scheme, HTTPS on the internet, or HTTP on any loopback port. */
export function suitsNativeApp(address: string): boolean {
  const { protocol, hostname } = URL.parse(address) ?? {};
  const isLocal = ['localhost', '127.0.0.1', '[::1]'].includes(hostname ?? '');
  return protocol === 'http:' ? isLocal : protocol !== 'https:' || !isLocal;
}

export const oidcSettings = z.strictObject({
  kind: z.literal('oidc'),
  redirectUris: returnAddresses
    .min(1)
    .refine(
      (all) => !all.some(isAppAddress) || all.every(suitsNativeApp),
      message('fields', 'nativeAddresses'),
    ),
  postLogoutRedirectUris: returnAddresses.default([]),
  /** Where the launcher sends people. Without it, the application is not in the launcher. */
  homeUrl: webAddress.nullable().default(null),
  /** It runs in a browser or on a device, and so can keep no secret. */
  isPublic: z.boolean().default(false),
  /** A public client must use PKCE whatever this says. */
  needsPkce: z.boolean().default(true),
});
