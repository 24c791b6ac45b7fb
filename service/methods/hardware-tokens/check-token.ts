// The one check of a token's details, whether they were typed in or came from a file.
import { Secret } from 'otpauth';
import {
  tokenAlgorithm,
  tokenType,
  type SecretEncoding,
  type TokenType,
} from '#contract/methods/hardware-tokens';
import { invalidFields, line, message, type Details } from '#contract/platform/core';
import { isModhex } from './codes/yubico.ts';
import type { TokenFacts } from './token.ts';

export type TokenField = keyof TokenFacts | 'secret' | 'privateId';

/** As they were written. An empty text is the same as none. */
export type WrittenToken = Partial<Record<TokenField, string | number | undefined>>;

export interface NewToken extends TokenFacts {
  /** In hex. */
  secret: string;
}

const secretBytes = { fewest: 10, most: 128 };

/** No message quotes a value, since a secret may stand in the wrong column. */
function fault(field: TokenField, key: Parameters<typeof message<'tokens'>>[1], details?: Details) {
  return invalidFields({ [field]: message('tokens', key, details) });
}

/** Spreadsheets round a long number to 15 digits, or write it as 2.00012E+12. */
const isScientific = (text: string): boolean => /^\d(?:[.,]\d+E[+-]?|E\+)\d+$/i.test(text);

/** In lower-case hex, or undefined if it is not written in that encoding. */
export function decodeSecret(written: string, encoding: SecretEncoding): string | undefined {
  const text = written.replace(/[\s:-]/g, '');
  if (encoding === 'hex') return /^(?:0x)?((?:[\da-f]{2})+)$/i.exec(text)?.[1]?.toLowerCase();
  const [, letters] = /^([a-z2-7]+)=*$/i.exec(text) ?? [];
  if (!letters || [1, 3, 6].includes(letters.length % 8)) return undefined;
  return Secret.fromBase32(letters).hex.toLowerCase();
}

export function typeNamed(name: string): TokenType | undefined {
  const word = name.toLowerCase().replace(/^oath[\s_-]?|[\s_-]otp$/g, '');
  return word === 'yubikey' ? 'yubico' : tokenType.safeParse(word).data;
}

function checkedSerial(serial: string): string {
  if (!serial) throw fault('serial', 'serialMissing');
  if (isScientific(serial)) throw fault('serial', 'serialRuined');
  if (!line(64).safeParse(serial).success) throw fault('serial', 'serialInvalid');
  return serial;
}

function checkedSecret(written: string, encoding: SecretEncoding): string {
  if (!written) throw fault('secret', 'secretMissing');
  if (isScientific(written) || /^[1-9]\d{13}[1-9]?0{12,}$/.test(written))
    throw fault('secret', 'secretRuined');
  const secret = decodeSecret(written, encoding);
  if (!secret) throw fault('secret', encoding === 'hex' ? 'notHex' : 'notBase32');
  const bytes = secret.length / 2;
  if (bytes < secretBytes.fewest || bytes > secretBytes.most)
    throw fault('secret', 'secretLength', { bytes, ...secretBytes });
  return secret;
}

function checkedYubico(text: (field: TokenField) => string): Pick<NewToken, 'secret' | 'publicId'> {
  const publicId = text('publicId').toLowerCase() || null;
  if (publicId && (!isModhex(publicId) || publicId.length > 32))
    throw fault('publicId', 'publicId');
  const privateId = decodeSecret(text('privateId'), 'hex');
  if (privateId?.length !== 12) throw fault('privateId', 'privateId');
  const key = checkedSecret(text('secret'), 'hex');
  if (key.length !== 32) throw fault('secret', 'aesKey');
  return { publicId, secret: key + privateId };
}

export function checkToken(written: WrittenToken, encoding: SecretEncoding): NewToken {
  const text = (field: TokenField): string => String(written[field] ?? '').trim();
  const whole = (
    field: 'digits' | 'period' | 'counter',
    usual: number,
    least: number,
    most: number,
  ) => {
    const [, figures] = /^(\d+)(?:[.,]0{1,2})?$/.exec(text(field) || String(usual)) ?? [];
    if (Number(figures) >= least && Number(figures) <= most) return Number(figures);
    throw fault(field, field, { least, most });
  };
  const label = (field: 'manufacturer' | 'model'): string | null =>
    text(field)
      .replace(/[\p{C}\s]+/gu, ' ')
      .slice(0, 100)
      .toWellFormed() || null;

  const serial = checkedSerial(text('serial'));
  const type = typeNamed(text('type'));
  if (!type) throw fault('type', text('type') ? 'typeUnknown' : 'typeMissing');
  const blank = {
    algorithm: null,
    digits: null,
    period: null,
    publicId: null,
    counter: 0,
    drift: 0,
  };
  const token = {
    ...blank,
    serial,
    type,
    manufacturer: label('manufacturer'),
    model: label('model'),
  };
  if (type === 'yubico') return { ...token, ...checkedYubico(text) };

  const hash = text('algorithm')
    .toUpperCase()
    .replace(/HMAC|[\s_-]/g, '');
  const algorithm = tokenAlgorithm.safeParse(hash || 'SHA1').data;
  if (!algorithm) throw fault('algorithm', 'algorithm');
  const secret = checkedSecret(text('secret'), encoding);
  const oath = { ...token, secret, algorithm, digits: whole('digits', 6, 6, 10) };
  if (type === 'hotp') return { ...oath, counter: whole('counter', 0, 0, 2 ** 48) };

  const period = whole('period', 30, 10, 600);
  const steps = Number(text('drift'));
  return {
    ...oath,
    period,
    drift: Number.isInteger(steps) && Math.abs(steps) <= 1000 ? steps * period : 0,
  };
}
