import type { FileSource } from '#service/platform/core';
import { chunksOf, inPieces } from './chunks.ts';
import { unreadable } from './limits.ts';

const signatures = [
  ['isPdf', /^25504446/],
  ['isArchive', /^(1f8b|377abcaf271c|526172211a07)/],
  ['isUtf32', /^(fffe0000|0000feff)/],
] as const;

/** Office keeps an old workbook and an encrypted new one in the same kind of container. */
async function isEncryptedPackage(source: FileSource): Promise<boolean> {
  const streamName = Buffer.from('EncryptedPackage', 'utf16le');
  // The name starts a 128-byte directory record, so it never straddles two pieces.
  for await (const piece of inPieces(chunksOf(source))) {
    if (piece.includes(streamName)) return true;
  }
  return false;
}

/** Tells the kind from the first bytes, and refuses by name the kinds that are not read. */
export async function kindOf(source: FileSource): Promise<'zip' | 'text'> {
  const start = (await source.read(0, Math.min(8, source.size))).toString('hex');
  if (/^504b(0304|0506)/.test(start)) return 'zip';
  if (start === 'd0cf11e0a1b11ae1') {
    throw unreadable((await isEncryptedPackage(source)) ? 'isProtected' : 'isOldExcel');
  }
  const known = signatures.find(([, signature]) => signature.test(start));
  if (known) throw unreadable(known[0]);
  return 'text';
}

function controlCount(text: string): number {
  return text.match(/[^\P{Cc}\s\u0080-\u009f]/gu)?.length ?? 0;
}

/** Refuses by name the text that is no table, given how it starts. */
export function refuseIfNotTable(opening: string): void {
  const text = opening.trimStart();
  const firstLine = text.split(/[\r\n]/, 1)[0] ?? '';
  if (controlCount(text.slice(0, 32)) > 1 || controlCount(text) > 50 + text.length / 20) {
    throw unreadable('isBinary');
  }
  if (/^(\{\s*["}]|\[\s*[[{"\]])/.test(text)) throw unreadable('isJson');
  if (text.startsWith('{\\rtf')) throw unreadable('isDocument');
  if (/^<(!doctype html|html|head|body|table|meta)\b/i.test(text)) throw unreadable('isHtml');
  if (/^<([?!]|[\w:]+(\s+[\w:]+=|>\s*<))/.test(text)) throw unreadable('isXml');

  const isUnderlined = /^.+\r?\n-{2,}( +-{2,})+ *\r?\n/.test(text) && !/[,;\t|]/.test(firstLine);
  if (isUnderlined || /^"?ClassId2e4f51ef/im.test(text)) throw unreadable('isFormatTable');
}
