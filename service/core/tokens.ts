import { createHash, randomBytes } from 'node:crypto';

/** The prefix says what a token is, to the service and to secret scanners. */
export function newToken(prefix: string): string {
  return `${prefix}${randomBytes(32).toString('base64url')}`;
}

/** Tokens are random and long, so a quick hash hides them as well as a slow one would. */
export function hashToken(token: string): string {
  return createHash('sha256').update(token).digest('base64url');
}
