// The encryption and the MACs of a PSKC file (RFC 6030, section 6).
import { createDecipheriv, createHmac, getCipherInfo, pbkdf2, timingSafeEqual } from 'node:crypto';
import { promisify } from 'node:util';
import { refusal } from '#contract/platform/core';
import type { XmlElement } from '#service/platform/core';
import { decodeSecret } from '../check-token.ts';
import { unreadable } from './entry.ts';
import { find, textOf } from './xml.ts';

const ciphers = new Map([
  ['aes128-cbc', 'aes-128-cbc'],
  ['aes192-cbc', 'aes-192-cbc'],
  ['aes256-cbc', 'aes-256-cbc'],
  ['tripledes-cbc', 'des-ede3-cbc'],
  ['kw-aes128', 'id-aes128-wrap'],
  ['kw-aes192', 'id-aes192-wrap'],
  ['kw-aes256', 'id-aes256-wrap'],
]);

const mostIterations = 5_000_000;

/** With no MAC, one wrong password in 256 gives sound padding, but then a secret of an odd size. */
const usualSecretSizes = [10, 16, 20, 24, 32, 40, 48, 64, 128];

const fragmentOf = (uri = ''): string => uri.trim().split('#').at(-1)?.toLowerCase() ?? '';

const unsupported = (uri: string | undefined) =>
  unreadable('protectionUnknown', { method: fragmentOf(uri).slice(0, 60) || '?' });

function hashNamed(uri: string | undefined): string {
  const [, size] = /^hmac-?(?:with)?sha-?(1|224|256|384|512)$/.exec(fragmentOf(uri)) ?? [];
  if (!size) throw unsupported(uri);
  return `sha${size}`;
}

function bytesOf(element: XmlElement | undefined, parent: XmlElement): Buffer {
  const text = element?.text.replace(/\s/g, '') ?? '';
  if (!element || !/^[\w+/-]*={0,2}$/.test(text))
    throw unreadable('notBase64', { line: parent.line });
  return Buffer.from(text, 'base64');
}

function cipherOf(encrypted: XmlElement) {
  const uri = find(encrypted, 'EncryptionMethod')?.attributes.Algorithm;
  const name = ciphers.get(fragmentOf(uri));
  const info = name && getCipherInfo(name);
  if (!name || !info) throw unsupported(uri);
  return { name, keyLength: info.keyLength, blockSize: info.blockSize ?? 16 };
}

function decipher(name: string, key: Buffer, iv: Buffer, bytes: Buffer): Buffer | undefined {
  try {
    const deciphering = createDecipheriv(name, key, iv).setAutoPadding(false);
    return Buffer.concat([deciphering.update(bytes), deciphering.final()]);
  } catch {
    return undefined;
  }
}

interface Opened {
  plain: Buffer;
  /** Its padding is as PKCS #7 writes it. */
  isRegular: boolean;
  /** Its padding, or the key wrap's own check, cannot be chance. */
  isSure: boolean;
}

function decrypt(encrypted: XmlElement, key: Buffer): Opened | undefined {
  const { name, blockSize } = cipherOf(encrypted);
  const bytes = bytesOf(find(encrypted, 'CipherValue'), encrypted);
  if (name.endsWith('wrap')) {
    // RFC 3394 wraps only whole blocks, so a secret of 20 bytes comes as RFC 5649 pads it.
    const plain =
      decipher(name, key, Buffer.alloc(8, 0xa6), bytes) ??
      decipher(`${name}-pad`, key, Buffer.from('a65959a6', 'hex'), bytes);
    return plain && { plain, isSure: true, isRegular: true };
  }
  const padded = decipher(name, key, bytes.subarray(0, blockSize), bytes.subarray(blockSize));
  // XML Encryption lets every byte of the padding but the last be anything.
  const padding = padded?.at(-1) ?? 0;
  if (!padded || padding < 1 || padding > blockSize) return undefined;
  const isRegular = padded.subarray(-padding).every((byte) => byte === padding);
  return { plain: padded.subarray(0, -padding), isRegular, isSure: isRegular && padding > 2 };
}

/** Opens a file's values. Any doubt refuses the whole file. */
export class Protection {
  /** The file's `EncryptionKey` and `MACMethod`, which come before its keys. */
  keyInfo: XmlElement | undefined;
  macMethod: XmlElement | undefined;
  readonly #password: string | undefined;
  #key: Buffer | undefined;
  #macKey: Buffer | undefined;
  /** Tells a file that was altered from a password that is wrong. */
  #isKeyProven = false;

  constructor(password: string | undefined) {
    this.#password = password;
  }

  /** The bytes of a `Secret` or of an encrypted number. */
  async open(value: XmlElement): Promise<Buffer> {
    const encrypted = find(value, 'EncryptedValue');
    const stored = bytesOf(
      encrypted ? find(encrypted, 'CipherValue') : find(value, 'PlainValue'),
      value,
    );
    const hasMac = await this.#checkMac(value, stored, encrypted);
    if (!encrypted) return stored;

    const opened = decrypt(encrypted, await this.#keyFor(encrypted));
    const isPlausible =
      opened?.isRegular &&
      (value.name !== 'Secret' || usualSecretSizes.includes(opened.plain.length));
    if (!opened || !(hasMac || opened.isSure || isPlausible)) throw this.#mismatch(value);
    this.#isKeyProven = true;
    return opened.plain;
  }

  /** A number that is not encrypted needs no MAC, but one that it has must be right. */
  async checkPlainNumber(value: XmlElement): Promise<void> {
    if (find(value, 'ValueMAC'))
      await this.#checkMac(value, Buffer.from(textOf(value, 'PlainValue') ?? ''), undefined);
  }

  #mismatch({ line }: XmlElement): Error {
    return this.#isKeyProven
      ? refusal('tokenFileAltered', { line })
      : refusal('tokenPasswordWrong', {}, 'password');
  }

  async #checkMac(
    value: XmlElement,
    stored: Buffer,
    encrypted: XmlElement | undefined,
  ): Promise<boolean> {
    const [method, given] = [this.macMethod, find(value, 'ValueMAC')];
    if (!method && !given) return false;
    if (!method) throw unreadable('macUndeclared', { line: value.line });
    if (!given) throw unreadable('macMissing', { line: value.line });

    const hash = hashNamed(method.attributes.Algorithm ?? method.text);
    this.#macKey ??= await this.#openMacKey(method, encrypted);
    const [right, mac] = [
      createHmac(hash, this.#macKey).update(stored).digest(),
      bytesOf(given, value),
    ];
    if (right.length !== mac.length || !timingSafeEqual(right, mac)) throw this.#mismatch(value);
    return true;
  }

  async #openMacKey(method: XmlElement, encrypted: XmlElement | undefined): Promise<Buffer> {
    const wrapped = find(method, 'MACKey');
    // Drafts of the standard had no key for the MAC, and used the one that encrypts.
    if (!wrapped && encrypted) return this.#keyFor(encrypted);
    if (!wrapped) throw unreadable('macUndeclared', { line: method.line });
    const opened = decrypt(wrapped, await this.#keyFor(wrapped));
    if (!opened) throw this.#mismatch(method);
    this.#isKeyProven ||= opened.isSure;
    return opened.plain;
  }

  async #keyFor(encrypted: XmlElement): Promise<Buffer> {
    const { keyLength } = cipherOf(encrypted);
    const derivation = find(this.keyInfo, 'KeyDerivationMethod');
    return (this.#key ??= derivation
      ? await this.#derivedKey(derivation, keyLength)
      : this.#sharedKey(keyLength));
  }

  #sharedKey(bytes: number): Buffer {
    const hex = decodeSecret(this.#password ?? '', 'hex');
    if (hex?.length === bytes * 2) return Buffer.from(hex, 'hex');
    throw refusal('tokenKeyNeeded', { digits: bytes * 2 }, 'password');
  }

  async #derivedKey(derivation: XmlElement, bytes: number): Promise<Buffer> {
    const uri = derivation.attributes.Algorithm;
    if (fragmentOf(uri) !== 'pbkdf2') throw unsupported(uri);
    const prf = find(derivation, 'PRF');
    const hash = hashNamed(prf?.attributes.Algorithm || prf?.text.trim() || 'hmac-sha1');
    const salt = bytesOf(find(derivation, 'Specified'), derivation);
    const iterations = Number(textOf(derivation, 'IterationCount'));
    if (!Number.isInteger(iterations) || iterations < 1 || iterations > mostIterations)
      throw unreadable('iterations', { most: mostIterations.toLocaleString('en-US') });
    if (!this.#password) throw refusal('tokenPasswordNeeded', {}, 'password');
    return promisify(pbkdf2)(this.#password, salt, iterations, bytes, hash);
  }
}
