import { createHash, randomBytes, randomUUID } from 'node:crypto';

/** The prefix says what a token is, to the service and to secret scanners. */
export function newToken(prefix: string): string {
  return `${prefix}${randomBytes(32).toString('base64url')}`;
}

/** Tokens are random and long, so a quick hash hides them as well as a slow one would. */
export function hashToken(token: string): string {
  return createHash('sha256').update(token).digest('base64url');
}

/** A version 7 UUID. Those made together sort together, which keeps a big insert on few pages. */
export function orderedId(now: number): string {
  const time = now.toString(16).padStart(12, '0');
  return `${time.slice(0, 8)}-${time.slice(8)}-7${randomUUID().slice(15)}`;
}
