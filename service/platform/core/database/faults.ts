import { isRefusal, refusal, type Refusal } from '#contract/platform/core';
import { isDamage } from './sqlite.ts';

/** SQLite reports a full disk in several ways, by which of its files could not grow. */
const noRoom = /^(SQLITE_FULL|SQLITE_IOERR_(WRITE|SHMSIZE|FSYNC|TRUNCATE)|53100|ENOSPC|EDQUOT)$/;

/** PostgreSQL's classes for a lost connection, a shutdown and too many clients, and the socket's own. */
const awayCodes =
  /^(08...|57P0[1-5]|53300|25P03|ECONN(REFUSED|RESET)|EPIPE|ETIMEDOUT|E(HOST|NET)UNREACH|ENOTFOUND|EAI_AGAIN|SQLITE_BUSY.*)$/;

/** The pg driver gives these no code. */
const awayMessages =
  /^(Connection terminated|Client has encountered a connection error|timeout exceeded when trying to connect)/;

/**
 * The refusal for an error that says the storage is in trouble, and nothing about the request.
 * Calls to other servers turn their own socket errors into refusals, so these are the database's.
 */
export function storageRefusal(error: unknown): Refusal | undefined {
  if (!(error instanceof Error)) return undefined;
  if (isDamage(error)) return refusal('databaseDamaged');
  const code = 'code' in error ? String(error.code) : '';
  if (noRoom.test(code)) return refusal('storageFull');
  if (awayCodes.test(code) || awayMessages.test(error.message)) return refusal('databaseAway');
  return undefined;
}

/** For a note in passing, such as when a key was last used. A full disk must not stop a read for it. */
export async function unlessFull(noting: Promise<unknown>): Promise<void> {
  await noting.catch((error: unknown) => {
    if (!isRefusal(storageRefusal(error), 'storageFull')) throw error;
  });
}

const longestNoteMs = 30;

/** The same for a note that the answer does not depend on. A read waits for it only so long. */
export async function inPassing(noting: Promise<unknown>): Promise<void> {
  const late = Promise.withResolvers<undefined>();
  const timer = setTimeout(late.resolve, longestNoteMs, undefined);
  await Promise.race([unlessFull(noting), late.promise]).finally(() => clearTimeout(timer));
}
