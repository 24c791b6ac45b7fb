// A backup is lines of JSON, in gzip, in an age file under a password. docs/backups.md gives the lines.
import { randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { mkdir, open, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { compose, Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { ReadableStream as WebStream } from 'node:stream/web';
import { createGunzip, createGzip } from 'node:zlib';
import { isRefusal, refusal, z } from '../../contract/core/index.ts';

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

/** Bytes are in base64. */
export const rowsSchema = z.object({
  table: z.string(),
  rows: z.array(z.array(z.union([z.string(), z.number(), z.null()]))),
});

/** 128 MB and about half a second, for each guess too. */
const scryptWorkFactor = 17;

const ageStart = 'age-encryption.org/v1\n';

const asWeb = (stream: Readable) => Readable.toWeb(stream) as ReadableStream<Uint8Array>;
const asNode = (stream: ReadableStream<Uint8Array>) => Readable.fromWeb(stream as WebStream<Uint8Array>);

const causeOf = (error: unknown): string =>
  (error as NodeJS.ErrnoException).code ?? (error instanceof Error ? error.message : String(error));

/** Under another name until it is whole and on the disk, so that no half of a backup is ever found. */
export async function writeLines(file: string, password: string, lines: AsyncIterable<unknown>): Promise<void> {
  const { Encrypter } = await import('age-encryption');
  const encrypter = new Encrypter();
  encrypter.setScryptWorkFactor(scryptWorkFactor);
  encrypter.setPassphrase(password);

  let interruption: unknown;
  async function* text(): AsyncGenerator<string> {
    try {
      for await (const line of lines) yield `${JSON.stringify(line)}\n`;
    } catch (error) {
      throw (interruption = error);
    }
  }
  const partial = `${file}.${randomUUID().slice(0, 8)}.part`;
  try {
    await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
    const packed = compose(Readable.from(text(), { objectMode: false }), createGzip({ level: 3 }));
    const output = createWriteStream(partial, { flags: 'wx', mode: 0o600, flush: true });
    await Promise.all([
      new Promise((resolve) => output.once('close', () => resolve(undefined))),
      pipeline(asNode(await encrypter.encrypt(asWeb(packed))), output),
    ]);
    await rename(partial, file);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => undefined);
    // What went wrong in the lines' own source is not the file's fault.
    throw interruption ?? refusal('backupNotWritten', { file, cause: causeOf(error) });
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

/** It rejects at the first part that was changed, and at the end of a file that was cut short. */
export async function* readLines(file: string, password: string): AsyncGenerator {
  await refuseUnlessAge(file);
  const { Decrypter } = await import('age-encryption');
  const decrypter = new Decrypter();
  decrypter.addPassphrase(password);
  const source = createReadStream(file);
  try {
    const plain = compose(asNode(await decrypter.decrypt(asWeb(source))), createGunzip());
    for await (const line of createInterface({ input: plain })) yield JSON.parse(line);
  } catch (error) {
    if (isRefusal(error)) throw error;
    throw /no identity matched/.test(causeOf(error))
      ? refusal('backupPasswordWrong', {}, 'password')
      : refusal('backupDamaged', { file });
  } finally {
    source.destroy();
  }
}
