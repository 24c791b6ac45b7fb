// A Yubico OTP is a public id and one AES-128 block, written in modhex. The block holds the private
// id (6 bytes), a count of power-ups (2), a clock (3), a count of touches (1), noise (2) and a CRC (2).
import { createDecipheriv, timingSafeEqual } from 'node:crypto';
import { yubicoCodeLength } from '#contract/methods/hardware-tokens';
import type { TokenFacts } from '../token.ts';
import type { Match } from './oath.ts';

const modhex = 'cbdefghijklnrtuv';

export const isModhex = (text: string): boolean => /^(?:[b-lnrt-v]{2})+$/i.test(text);

/** What the ISO 13239 checksum of a block comes to, when the block ends with its own. */
const soundResidue = 0xf0b8;

/** The count's top bit only says that Caps Lock set the key off. */
const powerUpMask = 0x7fff;

function checksum(bytes: Buffer): number {
  let sum = 0xffff;
  for (const byte of bytes) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit += 1) sum = sum & 1 ? (sum >> 1) ^ 0x8408 : sum >> 1;
  }
  return sum;
}

export function matchYubico(token: TokenFacts, secretHex: string, typed: string): Match {
  const code = typed.toLowerCase();
  if (code.length < yubicoCodeLength || !isModhex(code)) return 'wrongAnswer';
  if (token.publicId && code.slice(0, -yubicoCodeLength) !== token.publicId) return 'wrongAnswer';

  const secret = Buffer.from(secretHex, 'hex');
  const hex = code
    .slice(-yubicoCodeLength)
    .replace(/./g, (letter) => modhex.indexOf(letter).toString(16));
  const block = createDecipheriv('aes-128-ecb', secret.subarray(0, 16), null)
    .setAutoPadding(false)
    .update(Buffer.from(hex, 'hex'));
  const isTheirs = timingSafeEqual(block.subarray(0, 6), secret.subarray(16));
  if (!isTheirs || checksum(block) !== soundResidue) return 'wrongAnswer';

  const count = (block.readUInt16LE(6) & powerUpMask) * 256 + block.readUInt8(11);
  return count < token.counter ? 'codeUsed' : { counter: count + 1, drift: 0 };
}
