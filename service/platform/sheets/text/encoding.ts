import type { FileSource } from '#service/platform/core';
import { chunksOf, inPieces } from '../chunks.ts';

export interface Encoding {
  name: 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';
  /** What text in some other encoding looks like when it is read as this one. */
  garbled?: RegExp;
}

const damagedUtf8: Encoding = { name: 'utf-8', garbled: /\ufffd/ };

/** Its five unassigned bytes betray another code page, and pairs such as Ã© betray UTF-8. */
const windows1252: Encoding = { name: 'windows-1252', garbled: /[\x81\x8d\x8f\x90\x9d]|Ã[¡-¿]/ };

export async function* decode(
  source: FileSource,
  name: Encoding['name'],
  fatal = false,
): AsyncGenerator<string> {
  const decoder = new TextDecoder(name, { fatal });
  for await (const piece of inPieces(chunksOf(source))) {
    yield decoder.decode(piece, { stream: true });
  }
  yield decoder.decode();
}

/** With no mark, the zero bytes of separators and Latin letters give UTF-16 away. */
function utf16Order(start: Buffer): Encoding['name'] | undefined {
  const mark = start.toString('hex', 0, 2);
  if (mark === 'fffe') return 'utf-16le';
  if (mark === 'feff') return 'utf-16be';

  const zerosAt = (parity: number): number =>
    start.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (Math.max(even, odd) <= start.length / 10 + 4 * Math.min(even, odd)) return undefined;
  return odd > even ? 'utf-16le' : 'utf-16be';
}

async function isUtf8(source: FileSource): Promise<boolean> {
  const texts = decode(source, 'utf-8', true);
  try {
    while (!(await texts.next()).done);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw error;
    return false;
  }
}

/** A few bad bytes must not turn every accent of a UTF-8 file into two wrong letters. */
async function isMostlyUtf8(source: FileSource): Promise<boolean> {
  let balance = 0;
  for await (const text of decode(source, 'utf-8')) {
    for (const letter of text.match(/[\u0080-\uffff]/g) ?? []) {
      balance += letter === '\ufffd' ? -1 : 1;
    }
  }
  return balance >= 0;
}

/** Decides on the whole file, since its first accent may be on the last line. */
export async function encodingOf(source: FileSource): Promise<Encoding> {
  const start = await source.read(0, Math.min(1024, source.size));
  const isMarkedUtf8 = start.toString('hex', 0, 3) === 'efbbbf';
  const order = isMarkedUtf8 ? undefined : utf16Order(start);
  if (order) return { name: order, garbled: damagedUtf8.garbled };
  if (await isUtf8(source)) return { name: 'utf-8' };
  return isMarkedUtf8 || (await isMostlyUtf8(source)) ? damagedUtf8 : windows1252;
}
