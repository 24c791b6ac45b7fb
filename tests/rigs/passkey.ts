// A security key in software, and the hosted page's part of a ceremony.
import { isoCBOR } from '@simplewebauthn/server/helpers';
import { createHash, generateKeyPairSync, randomBytes, sign } from 'node:crypto';
import { newVerifier, passkeys } from '#contract/methods/passkeys';

const sha256 = (data) => createHash('sha256').update(data).digest();
const text = (bytes) => Buffer.from(bytes).toString('base64url');
const flags = { present: 0x01, unlocked: 0x04, hasKey: 0x40 };

export function newSecurityKey({ transports = ['usb'] } = {}) {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const { x, y } = publicKey.export({ format: 'jwk' });
  const coordinate = (value) => Buffer.from(value, 'base64url');
  const cose = new Map([
    [1, 2],
    [3, -7],
    [-1, 1],
    [-2, coordinate(x)],
    [-3, coordinate(y)],
  ]);
  const id = randomBytes(16);
  const key = { counter: 0, isUnlocked: true };

  key.answer = (kind, options, origin) => {
    const client = JSON.stringify({
      type: `webauthn.${kind}`,
      challenge: options.challenge,
      origin,
    });
    const state = Buffer.alloc(5);
    state[0] =
      flags.present | (key.isUnlocked && flags.unlocked) | (kind === 'create' && flags.hasKey);
    state.writeUInt32BE((key.counter += 1), 1);
    const data = Buffer.concat([sha256(options.rpId ?? options.rp.id), state]);
    const created = () => {
      const authData = Buffer.concat([
        data,
        Buffer.alloc(16),
        Buffer.of(0, 16),
        id,
        isoCBOR.encode(cose),
      ]);
      const parts = { fmt: 'none', attStmt: new Map(), authData };
      return {
        transports,
        attestationObject: text(isoCBOR.encode(new Map(Object.entries(parts)))),
      };
    };
    const asserted = () => ({
      authenticatorData: text(data),
      signature: text(sign('sha256', Buffer.concat([data, sha256(client)]), privateKey)),
    });
    return JSON.stringify({
      id: text(id),
      rawId: text(id),
      type: 'public-key',
      clientExtensionResults: {},
      response: { clientDataJSON: text(client), ...(kind === 'create' ? created() : asserted()) },
    });
  };
  return key;
}

/** `begin` gets the code challenge and starts the ceremony. Returns the factor's answer. */
export async function runCeremony({ anyone }, key, begin, { origin } = {}) {
  const { codeChallenge, answerWith } = await newVerifier();
  const { ticket, url } = await begin({ codeChallenge });
  const { kind, options } = await anyone(passkeys.options, { ticket });
  const response = key.answer(kind, JSON.parse(options), origin ?? new URL(url).origin);
  return answerWith((await anyone(passkeys.respond, { ticket, response })).code);
}

/** `session` calls as the person, who has just signed in. */
export async function enrolPasskey(rig, session, key = newSecurityKey()) {
  const answer = await runCeremony(rig, key, (proof) => session(passkeys.beginEnrolment, proof));
  await session(passkeys.finishEnrolment, { answer, name: 'Blue key' });
  return key;
}
