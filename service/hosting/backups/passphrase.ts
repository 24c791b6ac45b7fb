// The age format's passphrase stanza. The library works scrypt out on the calling thread, which would
// keep every sign-in waiting for half a second, so this has Node do it in the background.
import { chacha20poly1305 } from '@noble/ciphers/chacha.js';
import { Stanza, type Identity, type Recipient } from 'age-encryption';
import { randomBytes, scrypt } from 'node:crypto';

export { Decrypter, Encrypter } from 'age-encryption';

const saltLength = 16;
/** It takes 1 GB. */
const mostWorkFactor = 20;

async function cipherFor(passphrase: string, salt: Buffer, workFactor: number) {
  const labelled = Buffer.concat([Buffer.from('age-encryption.org/v1/scrypt'), salt]);
  const cost = { N: 2 ** workFactor, r: 8, p: 1, maxmem: 2 ** (mostWorkFactor + 11) };
  const key = await new Promise<Buffer>((resolve, reject) =>
    scrypt(passphrase, labelled, 32, cost, (error, made) =>
      error ? reject(error) : resolve(made),
    ),
  );
  // Each key is used once, so the format fixes the nonce.
  return chacha20poly1305(key, new Uint8Array(12));
}

export const lockWith = (passphrase: string, workFactor: number): Recipient => ({
  async wrapFileKey(fileKey) {
    const salt = randomBytes(saltLength);
    const words = ['scrypt', salt.toString('base64').replaceAll('=', ''), String(workFactor)];
    return [new Stanza(words, (await cipherFor(passphrase, salt, workFactor)).encrypt(fileKey))];
  },
});

export const unlockWith = (passphrase: string): Identity => ({
  async unwrapFileKey(stanzas) {
    const stanza = stanzas.find(({ args }) => args[0] === 'scrypt');
    if (!stanza) return null;
    const [, salt = '', factor = ''] = stanza.args;
    const isSound =
      stanzas.length === 1 &&
      stanza.body.length === 32 &&
      /^scrypt [\w+/]{22} [1-9]\d?$/.test(stanza.args.join(' ')) &&
      Number(factor) <= mostWorkFactor;
    if (!isSound) throw new Error('The passphrase stanza is malformed.');
    const cipher = await cipherFor(passphrase, Buffer.from(salt, 'base64'), Number(factor));
    try {
      return cipher.decrypt(stanza.body);
    } catch {
      return null;
    }
  },
});
