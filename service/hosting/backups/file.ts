// A backup is lines of JSON, in gzip, in an age file under a password. docs/operations/backups.md gives the lines.
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { open, rename } from 'node:fs/promises';
import path from 'node:path';
import { pipeline, Readable } from 'node:stream';
import { ReadableStream as WebStream } from 'node:stream/web';
import { StringDecoder } from 'node:string_decoder';
import { createGunzip, createGzip } from 'node:zlib';
import { message, refusal, z } from '#contract/platform/core';
import { partFileFor, removeAbandonedParts } from './part-files.ts';
import { spellingsOf } from './phrase.ts';

export const backupFormat = 1;

export const manifestSchema = z.object({
  format: z.literal(backupFormat),
  version: z.string(),
  madeAt: z.iso.datetime(),
  migrations: z.array(z.string()),
  /** In base64. It is made for this backup, and opens `keys`. */
  dataKey: z.string(),
  keys: z.array(z.object({ id: z.int(), purpose: z.string(), wrapped: z.string() })),
  tables: z.record(z.string(), z.array(z.string())),
});

export type Manifest = z.infer<typeof manifestSchema>;

const isCell = (cell: unknown): boolean =>
  cell === null || typeof cell === 'string' || typeof cell === 'number';

/** Bytes are in base64. A schema for each cell would take a tenth of a restore. */
export const rowsSchema = z.object({
  table: z.string(),
  rows: z.array(
    z.custom<(string | number | null)[]>((row) => Array.isArray(row) && row.every(isCell)),
  ),
});

/** A chosen password costs 128 MB and about half a second, for each guess too. A generated one is past guessing. */
const scryptWorkFactors = { chosen: 17, generated: 12 };

/** Each chunk is a trip to another thread and back. */
const chunkSize = 256 * 1024;

const ageStart = 'age-encryption.org/v1\n';

/** Unlike `Readable.toWeb`, it reads no further ahead than its reader. */
const asWeb = (stream: Readable): ReadableStream<Uint8Array> =>
  WebStream.from(stream) as ReadableStream<Uint8Array>;

const plainCauses = ['ENOENT', 'EACCES', 'EPERM', 'EROFS', 'ENOSPC', 'EISDIR', 'ENOTDIR'] as const;

export function causeOf(error: unknown): string {
  const code = plainCauses.find((known) => known === (error as NodeJS.ErrnoException).code);
  if (code) return message('fileCauses', code);
  return error instanceof Error ? error.message : String(error);
}

/** Under another name until it is on the disk and has been read back, so that no bad backup is ever found. */
export async function writeLines(
  file: string,
  password: string,
  lines: AsyncIterable<unknown>,
  { isGenerated = false } = {},
): Promise<void> {
  const { Encrypter, lockWith } = await import('./passphrase.ts');
  const encrypter = new Encrypter();
  encrypter.addRecipient(
    lockWith(password, scryptWorkFactors[isGenerated ? 'generated' : 'chosen']),
  );

  const source: { failure?: Error } = {};
  const [written, read] = [createHash('sha256'), createHash('sha256')];
  async function* text(): AsyncGenerator<Buffer> {
    try {
      for await (const line of lines) {
        const plain = Buffer.from(`${JSON.stringify(line)}\n`);
        written.update(plain);
        yield plain;
      }
    } catch (error) {
      // Thrown from here, it could come before anything listens to the streams.
      source.failure = error as Error;
    }
  }
  await removeAbandonedParts(path.dirname(file), (name) => name === path.basename(file));
  using part = partFileFor(file);
  try {
    await using output = await open(part.path, 'wx', 0o600);
    const packed = Readable.from(text(), { objectMode: false, highWaterMark: chunkSize }).pipe(
      createGzip({ level: 3, chunkSize }),
    );
    for await (const chunk of await encrypter.encrypt(asWeb(packed)))
      await output.appendFile(chunk);
    if (source.failure) throw source.failure;
    await output.sync();
    await output.close();
    try {
      for await (const piece of readBytes(part.path, password)) read.update(piece);
    } catch {
      // What could be read is short of what was written, which is reported next.
    }
    if (!read.digest().equals(written.digest()))
      throw new Error(message('fileCauses', 'notReadBack'));
    await rename(part.path, file);
  } catch (error) {
    // What went wrong in the lines' own source is not the file's fault.
    throw source.failure ?? refusal('backupNotWritten', { file, cause: causeOf(error) });
  }
}

async function refuseUnlessAge(file: string): Promise<void> {
  const start = Buffer.alloc(ageStart.length);
  try {
    await using handle = await open(file);
    await handle.read(start);
  } catch (error) {
    throw refusal('backupUnreadable', { file, cause: causeOf(error) });
  }
  if (start.toString() !== ageStart) throw refusal('notABackup', { file });
}

/** Not `readline`, which also ends a line at U+2028, and JSON leaves that as it is. */
async function* linesIn(bytes: AsyncIterable<Buffer>): AsyncGenerator<string> {
  const decoder = new StringDecoder();
  let begun = '';
  for await (const piece of bytes) {
    const [first = '', ...others] = decoder.write(piece).split('\n');
    const lines = [begun + first, ...others];
    begun = lines.pop() ?? '';
    yield* lines;
  }
  if (begun) yield begun;
}

/** It rejects at the first part that was changed, and at the end of a file that was cut short. */
async function* readBytes(file: string, password: string): AsyncGenerator<Buffer> {
  await refuseUnlessAge(file);
  const { Decrypter, unlockWith } = await import('./passphrase.ts');
  const decrypter = new Decrypter();
  for (const spelling of spellingsOf(password)) decrypter.addIdentity(unlockWith(spelling));
  const source = createReadStream(file);
  try {
    const packed = Readable.from(await decrypter.decrypt(asWeb(source)), { objectMode: false });
    // A failure reaches the loop, which reads the last stream.
    yield* pipeline(packed, createGunzip({ chunkSize }), () => undefined);
  } catch (error) {
    throw /no identity matched/.test(causeOf(error))
      ? refusal('backupPasswordWrong', {}, 'password')
      : refusal('backupDamaged', { file });
  } finally {
    source.destroy();
  }
}

export async function* readLines(file: string, password: string): AsyncGenerator {
  try {
    for await (const line of linesIn(readBytes(file, password))) yield JSON.parse(line);
  } catch (error) {
    throw error instanceof SyntaxError ? refusal('backupDamaged', { file }) : error;
  }
}
