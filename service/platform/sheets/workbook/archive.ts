import { Readable } from 'node:stream';
import { crc32 } from 'node:zlib';
import yauzl, { type Entry } from 'yauzl';
import { isRefusal } from '#contract/platform/core';
import type { FileSource } from '#service/platform/core';
import { chunksOf } from '../chunks.ts';
import {
  inFigures,
  inMegabytes,
  largestUnpacked,
  mostZipEntries,
  tooLarge,
  unreadable,
} from '../limits.ts';

export interface Archive {
  /** In lower case, as are the names that `read` looks up. */
  names: string[];
  read(name: string, limit: number): AsyncIterable<Buffer>;
}

class SourceReader extends yauzl.RandomAccessReader {
  readonly #source: FileSource;
  /** A failing disk or database must not be reported as a damaged file. */
  readonly faults = new Set<unknown>();

  constructor(source: FileSource) {
    super();
    this.#source = source;
  }

  async *#chunks(start: number, end: number): AsyncGenerator<Buffer> {
    try {
      yield* chunksOf(this.#source, start, Math.min(end, this.#source.size));
    } catch (error) {
      this.faults.add(error);
      throw error;
    }
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return Readable.from(this.#chunks(start, end), { objectMode: false });
  }
}

export async function openArchive(source: FileSource): Promise<Archive> {
  const reader = new SourceReader(source);
  function refuse(error: unknown): never {
    throw isRefusal(error) || reader.faults.has(error) ? error : unreadable('workbookDamaged');
  }

  // yauzl stops an entry that unpacks past its declared size, so those sizes can be relied on.
  const zip = await yauzl
    .fromRandomAccessReaderPromise(reader, source.size, {
      autoClose: false,
      validateEntrySizes: true,
    })
    .catch(refuse);
  if (zip.entryCount > mostZipEntries) {
    throw tooLarge('tooManyParts', { limit: inFigures(mostZipEntries) });
  }

  const entries = new Map<string, Entry>();
  let unpacked = 0;
  try {
    for await (const entry of zip.eachEntry()) {
      if (entry.isEncrypted()) throw unreadable('isProtected');
      entries.set(entry.fileName.toLowerCase(), entry);
      unpacked += entry.uncompressedSize;
    }
  } catch (error) {
    refuse(error);
  }
  if (unpacked > largestUnpacked) {
    throw tooLarge('unpacksTooLarge', { limit: inMegabytes(largestUnpacked) });
  }

  return {
    names: [...entries.keys()],
    async *read(name, limit) {
      const entry = entries.get(name.toLowerCase());
      if (!entry) throw unreadable('workbookDamaged');
      if (entry.uncompressedSize > limit) {
        throw tooLarge('partTooLarge', { part: name, limit: inMegabytes(limit) });
      }
      let checksum = 0;
      try {
        const stream = await zip.openReadStreamPromise(entry);
        for await (const chunk of stream as AsyncIterable<Buffer>) {
          checksum = crc32(chunk, checksum);
          yield chunk;
        }
      } catch (error) {
        refuse(error);
      }
      if (checksum !== entry.crc32) throw unreadable('workbookDamaged');
    },
  };
}
