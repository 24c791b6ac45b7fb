import { setImmediate } from 'node:timers/promises';
import type { FileSource } from '#service/platform/core';

const readSize = 256 * 1024;

/** Small enough that parsing one never holds up other requests. */
const pieceSize = 16 * 1024;

export async function* chunksOf(
  source: FileSource,
  start = 0,
  end = source.size,
): AsyncGenerator<Buffer> {
  for (let position = start; position < end; position += readSize) {
    yield await source.read(position, Math.min(position + readSize, end));
  }
}

/** A source may answer without ever waiting, so the event loop gets a turn after each piece. */
export async function* inPieces(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) {
    for (let position = 0; position < chunk.length; position += pieceSize) {
      yield chunk.subarray(position, position + pieceSize);
      await setImmediate();
    }
  }
}

export function* inRuns<Row>(rows: Row[], size = 250): Generator<Row[]> {
  for (let start = 0; start < rows.length; start += size) yield rows.slice(start, start + size);
}
