import type { FileHints } from '#contract/methods/hardware-tokens';
import { message } from '#contract/platform/core';
import { caselessKey } from '#service/people/users';
import type { FileSource } from '#service/platform/core';
import { decode, encodingOf, refuseIfTooLarge } from '#service/platform/sheets';
import { unreadable, type Entry } from './entry.ts';
import { readPskc } from './pskc.ts';
import { readTable } from './table.ts';

export type { Entry };

async function readEntries(source: FileSource, hints: FileHints): Promise<Entry[]> {
  const opening = await source.read(0, Math.min(512, source.size));
  // The marks and zero bytes of any encoding may come before the first sign.
  const isXml = /^[\0\s\xef\xbb\xbf\xfe\xff]*</.test(opening.toString('latin1'));
  if (!isXml) return readTable(source, hints);
  return readPskc(decode(source, await encodingOf(source)), hints);
}

/** Reads all of a file, in any layout. A fault of the whole file is refused, and a row's is given. */
export async function readTokenFile(source: FileSource, hints: FileHints): Promise<Entry[]> {
  refuseIfTooLarge(source);
  const entries = await readEntries(source, hints);
  if (entries.length === 0) throw unreadable('noTokens');

  const firstLines = new Map<string, number>();
  return entries.map((entry) => {
    const { line, serial, token } = entry;
    if (!token) return entry;
    const first = firstLines.get(caselessKey(serial));
    if (first) return { line, serial, problem: message('tokens', 'serialTwice', { line: first }) };
    firstLines.set(caselessKey(serial), line);
    return entry;
  });
}
