import {
  createPrivateKey,
  createPublicKey,
  generateKeyPairSync,
  randomUUID,
  sign,
  type KeyObject,
} from 'node:crypto';
import { headers, stationProofText } from '#contract/platform/core';
import type { Profile } from '#native/keychain';

/** Null while the key is in a keychain that does not answer: a new one would be a new station. */
export async function loadStationKey(profile: Profile): Promise<KeyObject | null> {
  const stored = await profile.readKey('station-key');
  if (stored)
    return createPrivateKey({ key: Buffer.from(stored, 'base64'), format: 'der', type: 'pkcs8' });
  if (profile.locationOf('station-key') === 'keychain' && !(await profile.keychain())) return null;

  const { privateKey } = generateKeyPairSync('ed25519');
  await profile.storeKey(
    'station-key',
    privateKey.export({ format: 'der', type: 'pkcs8' }).toString('base64'),
  );
  return privateKey;
}

export function stationHeaders(
  key: KeyObject,
  request: { path: string; body: string },
  now: number,
): Record<string, string> {
  const [time, nonce] = [String(now), randomUUID()];
  const signature = sign(null, Buffer.from(stationProofText({ ...request, time, nonce })), key);
  return {
    [headers.stationKey]: createPublicKey(key).export({ format: 'jwk' }).x ?? '',
    [headers.stationTime]: time,
    [headers.stationNonce]: nonce,
    [headers.stationSignature]: signature.toString('base64url'),
  };
}
