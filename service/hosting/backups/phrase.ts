import { randomInt } from 'node:crypto';

/** Of about 7,770 each, which makes 90 bits. */
const wordCount = 7;

export async function newRecoveryPhrase(): Promise<string> {
  const { dictionary } = await import('@zxcvbn-ts/language-common');
  const words = dictionary['diceware-common'].filter((word) => /^[a-z]+$/.test(word));
  return Array.from({ length: wordCount }, () => words[randomInt(words.length)]).join(' ');
}

/** A phrase that was copied from paper opens a backup in any case, and with any marks between its words. */
export function spellingsOf(password: string): string[] {
  const words = password.toLowerCase().match(/[a-z]+/g) ?? [];
  return [...new Set(words.length === wordCount ? [words.join(' '), password] : [password])];
}
