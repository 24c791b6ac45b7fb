// What a token would show, worked out apart from the service's own code.
import { createCipheriv } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { HOTP, Secret } from 'otpauth';

export const rfcKey = Buffer.from('12345678901234567890').toString('hex');

export const caseFile = (name) => readFileSync(new URL(`cases/${name}`, import.meta.url));

export const hotp = (counter, digits = 6, key = rfcKey) =>
  HOTP.generate({ secret: Secret.fromHex(key), counter, digits });

export const totp = (now, steps = 0, period = 30) => hotp(Math.floor(now / 1000 / period) + steps);

export const yubiKey = {
  serial: '5410001',
  type: 'yubico',
  publicId: 'vvcccbhrtnji',
  privateId: '8792ebfe26cc',
  secret: 'ecde18dbe76fbd0c33330f1c354871db',
};

export function touch(powerUps, touches, key = yubiKey) {
  const block = Buffer.alloc(16);
  block.write(key.privateId, 'hex');
  block.writeUInt16LE(powerUps, 6);
  block[11] = touches;
  let sum = 0xffff;
  for (let bit = 0; bit < 14 * 8; bit += 1)
    sum = (sum >> 1) ^ ((sum ^ (block[bit >> 3] >> (bit % 8))) & 1 && 0x8408);
  block.writeUInt16LE(sum ^ 0xffff, 14);
  const sealed = createCipheriv('aes-128-ecb', Buffer.from(key.secret, 'hex'), null).update(block);
  const letters = [...sealed.toString('hex')].map(
    (digit) => 'cbdefghijklnrtuv'[parseInt(digit, 16)],
  );
  return key.publicId + letters.join('');
}
