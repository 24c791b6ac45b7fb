import type { FileHints } from '#contract/methods/hardware-tokens';
import { message } from '#contract/platform/core';
import type { XmlElement } from '#service/platform/core';
import { entryOf, refused, refuseIfTooMany, type Entry } from './entry.ts';
import { Protection } from './pskc-protection.ts';
import { find, partsOfContainer, textOf } from './xml.ts';

async function numberIn(
  key: XmlElement | undefined,
  name: string,
  protection: Protection,
): Promise<string | undefined> {
  const value = find(key, name);
  if (!value) return undefined;
  if (find(value, 'EncryptedValue'))
    return BigInt(`0x0${(await protection.open(value)).toString('hex')}`).toString();
  await protection.checkPlainNumber(value);
  return textOf(value, 'PlainValue');
}

async function readPackage(
  part: XmlElement,
  protection: Protection,
  hints: FileHints,
): Promise<Entry> {
  const { line } = part;
  const key = find(part, 'Key');
  const secret = find(key, 'Secret');
  const format = find(key, 'ResponseFormat')?.attributes ?? {};
  // Opened before anything is judged, so that the MAC of a key which is refused is checked too.
  const written = {
    secret: secret && (await protection.open(secret)).toString('hex'),
    counter: await numberIn(key, 'Counter', protection),
    period: await numberIn(key, 'TimeInterval', protection),
    drift: await numberIn(key, 'TimeDrift', protection),
    serial: textOf(part, 'SerialNo') || key?.attributes.Id,
    manufacturer: textOf(part, 'Manufacturer'),
    model: textOf(part, 'Model'),
    algorithm: textOf(key, 'Suite') || hints.algorithm,
    digits: format.Length ?? hints.digits,
  };
  await numberIn(key, 'Time', protection);

  const algorithm = key?.attributes.Algorithm?.trim() ?? '';
  const [, type] = /(?:^|[:#])([ht]otp)$/i.exec(algorithm) ?? [];
  if (!type) {
    const name = algorithm.slice(0, 100) || '?';
    return refused(line, written.serial, message('tokens', 'pskcAlgorithm', { name }));
  }
  if (
    !/^decimal$/i.test(format.Encoding ?? 'decimal') ||
    /^(true|1)$/.test(format.CheckDigits ?? '')
  )
    return refused(line, written.serial, message('tokens', 'pskcFormat'));
  return entryOf(line, { ...written, type }, 'hex');
}

/** Reads a PSKC file (RFC 6030) to its end, so that a bad MAC on the last key refuses the first. */
export async function readPskc(texts: AsyncIterable<string>, hints: FileHints): Promise<Entry[]> {
  const protection = new Protection(hints.password);
  const entries: Entry[] = [];
  for await (const part of partsOfContainer(texts)) {
    if (part.name === 'EncryptionKey') protection.keyInfo = part;
    if (part.name === 'MACMethod' || part.name === 'MACAlgorithm') protection.macMethod = part;
    if (part.name === 'KeyPackage')
      refuseIfTooMany(entries.push(await readPackage(part, protection, hints)));
  }
  return entries;
}
