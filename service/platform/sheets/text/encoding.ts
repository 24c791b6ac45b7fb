import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { isAscii } from 'node:buffer';
import type { FileSource } from '#service/platform/core';
import { chunksOf, inPieces } from '../chunks.ts';

export async function* decode(source: FileSource, encoding: string): AsyncGenerator<string> {
  const decoder = new TextDecoder(encoding);
  for await (const piece of inPieces(chunksOf(source))) {
    yield decoder.decode(piece, { stream: true });
  }
  yield decoder.decode();
}

/** The first accent may be on the last line, and all of a large file would take too long to judge. */
export async function sampleOf(source: FileSource): Promise<Buffer> {
  for await (const piece of inPieces(chunksOf(source))) if (!isAscii(piece)) return piece;
  return source.read(0, Math.min(1024, source.size));
}

/** Only chardet's Unicode findings count: a few names are too little to tell code pages apart. */
export async function encodingOf(source: FileSource): Promise<string> {
  const [{ analyse }, sample] = await Promise.all([import('chardet'), sampleOf(source)]);
  const unicode = analyse(sample).find(({ name }) => /^UTF-(8|16)/.test(name));
  return getBOMEncoding(sample) ?? unicode?.name ?? 'windows-1252';
}
