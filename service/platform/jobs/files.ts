import { randomUUID } from 'node:crypto';
import { invalidFields, message, refusal, type z } from '#contract/platform/core';
import { largestUpload, type StoredFile, type uploadPart } from '#contract/platform/jobs';
import {
  countOf,
  sealedColumn,
  type FileSource,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';

// Files live in the database, so that any instance can go on with a job. They are encrypted,
// because a file that someone brings may hold passwords.

export interface FileRow {
  id: string;
  ownerId: string;
  name: string;
  /** A file that came in is never handed out again. */
  direction: 'in' | 'out';
  size: number;
  /** What an upload said that it would come to. */
  wholeSize: number | null;
  createdAt: number;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    files: FileRow;
    fileParts: { fileId: string; start: number; sealed: Buffer };
  }
}

/** Older uploads of the same person are dropped, so that nobody can fill the database. */
const mostUploadsKept = 4;

export const asStoredFile = ({ id, name }: FileRow): StoredFile => ({ fileId: id, fileName: name });

export async function createFile(
  { db, actor, now }: WriteContext,
  name: string,
  wholeSize: number | null = null,
): Promise<FileRow> {
  const file: FileRow = {
    id: randomUUID(),
    ownerId: actor.id ?? '',
    name,
    direction: wholeSize === null ? 'out' : 'in',
    size: 0,
    wholeSize,
    createdAt: now,
  };
  await db.insertInto('files').values(file).execute();
  return file;
}

export async function findOwnFile(
  { db, actor }: ReadContext,
  fileId: string,
  direction: FileRow['direction'],
): Promise<FileRow> {
  const file = await db.selectFrom('files').selectAll().where('id', '=', fileId).executeTakeFirst();
  if (file?.ownerId !== actor.id || file.direction !== direction) throw refusal('fileNotFound');
  return file;
}

export async function appendToFile(
  { db, keyring }: WriteContext,
  fileId: string,
  bytes: Buffer,
): Promise<void> {
  if (bytes.length === 0) return;
  const grown = await db
    .updateTable('files')
    .set((file) => ({ size: file('size', '+', bytes.length) }))
    .where('id', '=', fileId)
    .returning('size')
    .executeTakeFirst();
  if (!grown) throw refusal('fileNotFound');
  const start = grown.size - bytes.length;
  const sealed = keyring.sealBytes(bytes, ownerOf({ fileId, start }));
  await db.insertInto('fileParts').values({ fileId, start, sealed }).execute();
}

export async function deleteFile({ db }: WriteContext, fileId: string): Promise<void> {
  await db.deleteFrom('files').where('id', '=', fileId).execute();
}

/** The bytes from `position` to the end of the stored part that holds it. */
export async function readFrom(
  { db, keyring }: ReadContext,
  fileId: string,
  position: number,
): Promise<Buffer> {
  const part = await db
    .selectFrom('fileParts')
    .select(['start', 'sealed'])
    .where('fileId', '=', fileId)
    .where('start', '<=', position)
    .orderBy('start', 'desc')
    .limit(1)
    .executeTakeFirstOrThrow(() => refusal('fileNotFound'));
  return keyring
    .openBytes(part.sealed, ownerOf({ fileId, start: part.start }))
    .subarray(position - part.start);
}

export async function openUpload(
  context: ReadContext,
  fileId: string,
): Promise<FileSource & { name: string }> {
  const { name, size, wholeSize } = await findOwnFile(context, fileId, 'in');
  if (size !== wholeSize) throw refusal('uploadIncomplete', { name });

  // Readers ask for less than a part at a time, so the rest of the last one is kept.
  let kept: { start: number; bytes: Buffer } = { start: 0, bytes: Buffer.alloc(0) };
  const read = async (start: number, end: number): Promise<Buffer> => {
    const pieces: Buffer[] = [];
    for (let position = start; position < Math.min(end, size);) {
      if (position < kept.start || position >= kept.start + kept.bytes.length)
        kept = { start: position, bytes: await readFrom(context, fileId, position) };
      const piece = kept.bytes.subarray(position - kept.start, end - kept.start);
      pieces.push(piece);
      position += piece.length;
    }
    return Buffer.concat(pieces);
  };
  return { name, size, read };
}

async function startUpload(context: WriteContext, name: string, size: number): Promise<FileRow> {
  if (size > largestUpload)
    throw refusal('fileTooLarge', { problem: message('files', 'tooLarge', { limit: '100 MB' }) });
  const earlier = await context.db
    .selectFrom('files')
    .select('id')
    .where('ownerId', '=', context.actor.id ?? '')
    .where('direction', '=', 'in')
    .orderBy('createdAt', 'desc')
    .execute();
  const running = context.db.selectFrom('jobs').where('state', '=', 'running');
  // Not while a job of theirs may be reading one.
  if ((await countOf(running.where('actorId', '=', context.actor.id))) === 0)
    for (const { id } of earlier.slice(mostUploadsKept - 1)) await deleteFile(context, id);

  context.audit({ event: 'fileUploaded', detail: { file: name, bytes: size } });
  return createFile(context, name, size);
}

export async function receiveUpload(
  { fileId, fileName, size, start, content }: z.output<typeof uploadPart>,
  context: WriteContext,
): Promise<StoredFile> {
  const file = await (fileId
    ? findOwnFile(context, fileId, 'in')
    : startUpload(context, fileName, size));
  const bytes = Buffer.from(content, 'base64');
  if (start !== file.size)
    throw invalidFields({ start: message('fields', 'nextPart', { start: file.size }) });
  if (start + bytes.length > (file.wholeSize ?? 0))
    throw invalidFields({ content: message('fields', 'pastEnd') });
  await appendToFile(context, file.id, bytes);
  return asStoredFile(file);
}

function ownerOf({ fileId, start }: { fileId: string; start: number }): string {
  return `${fileId}/${start}`;
}

export const sealedFileParts = sealedColumn('fileParts', 'sealed', ['fileId', 'start'], ownerOf);
