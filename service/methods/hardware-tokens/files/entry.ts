import type { SecretEncoding } from '#contract/methods/hardware-tokens';
import { isRefusal, message, refusal, type Details, type Refusal } from '#contract/platform/core';
import { checkToken, type NewToken, type WrittenToken } from '../check-token.ts';

/** One row of a table, or one key package. */
export type Entry = { line: number; serial: string } & (
  | { token: NewToken; holder?: string | undefined; problem?: never }
  | { token?: never; problem: string }
);

export const mostTokens = 200_000;

export function unreadable(
  key: Parameters<typeof message<'tokens'>>[1],
  details?: Details,
): Refusal {
  return refusal('fileUnreadable', { problem: message('tokens', key, details) });
}

export function refuseIfTooMany(count: number): void {
  if (count <= mostTokens) return;
  const problem = message('files', 'tooManyRows', { limit: mostTokens.toLocaleString('en-US') });
  throw refusal('fileTooLarge', { problem });
}

/** In a row that is refused, a long serial number may be a secret in the wrong column. */
export function refused(line: number, serial: unknown, problem: string): Entry {
  const isSafe = typeof serial === 'string' && /^[ -~]{1,15}$/.test(serial);
  return { line, serial: isSafe ? serial : '', problem };
}

export function entryOf(
  line: number,
  written: WrittenToken & { holder?: string | undefined },
  encoding: SecretEncoding,
): Entry {
  try {
    const token = checkToken(written, encoding);
    return { line, serial: token.serial, token, holder: written.holder };
  } catch (error) {
    if (!isRefusal(error, 'invalidInput')) throw error;
    return refused(line, written.serial, Object.values(error.failure.fields ?? {}).join(' '));
  }
}
