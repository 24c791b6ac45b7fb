import { randomInt } from 'node:crypto';
import { hours } from '../core/index.ts';

export const temporaryPasswordLasts = hours(24);

/** One case, and none of the characters that look alike, such as 0 and o or 1 and l. */
const alphabet = 'acdefhjkmpqrstuvwxyz23456789';

/** About 57 bits, in groups that are easy to read aloud. */
export function newTemporaryPassword(): string {
  const group = (): string =>
    Array.from({ length: 4 }, () => alphabet[randomInt(alphabet.length)]).join('');
  return [group(), group(), group()].join('-');
}
