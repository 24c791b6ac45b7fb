import { hash, randomBytes, randomInt, randomUUID, timingSafeEqual } from 'node:crypto';

/** The prefix says what a token is, to the service and to secret scanners. */
export function newToken(prefix: string): string {
  return `${prefix}${randomBytes(32).toString('base64url')}`;
}

/** Tokens are random and long, so a quick hash hides them as well as a slow one would. */
export function hashToken(token: string): string {
  return hash('sha256', token, 'base64url');
}

/** A version 7 UUID. Those made together sort together, which keeps a big insert on few pages. */
export function orderedId(now: number): string {
  const time = now.toString(16).padStart(12, '0');
  return `${time.slice(0, 8)}-${time.slice(8)}-7${randomUUID().slice(15)}`;
}

export function isSameSecret(given: string, kept: string): boolean {
  return timingSafeEqual(Buffer.from(hashToken(given)), Buffer.from(hashToken(kept)));
}

/** With its leading zeros. */
export function randomDigits(count: number): string {
  return String(randomInt(10 ** count)).padStart(count, '0');
}

/** One case, and none of the characters that look alike, such as 0 and o or 1 and l. */
const alphabet = 'acdefhjkmpqrstuvwxyz23456789';

/** About 57 bits, in groups that are easy to read aloud. */
export function readableCode(): string {
  const group = (): string =>
    Array.from({ length: 4 }, () => alphabet[randomInt(alphabet.length)]).join('');
  return [group(), group(), group()].join('-');
}

/** A code as it is compared, however it was typed. */
export function plainCode(typed: string): string {
  return typed.toLowerCase().replace(/[\s-]/g, '');
}
