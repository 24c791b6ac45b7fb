// Whether a password is easy to guess. Each process loads the estimator for itself, when it first needs it.
import { fold, searchWords } from '#contract/platform/core';

/** What is used of zxcvbn. */
export interface Estimator {
  check(password: string, likelyWords: string[]): { guessesLog10: number; sequence: Part[] };
}

interface Part {
  pattern: string;
  token: string;
}

/** The company's name and the person's. A guesser knows them. */
export type KnownNames = readonly (string | null | undefined)[];

export interface Guessability {
  weakness: 'common' | 'madeOfNames' | undefined;
  /** The power of ten of the guesses that it would take. */
  magnitude: number;
}

/** The estimator's work grows faster than the length, and it runs on the thread that answers sign-ins. */
const longestJudged = 64;

/** What the estimator gives eight random characters, the shortest password that a company can allow. */
const leastMagnitude = 8;

const leastBesideRuns = 6;

const shortestWord = 3;

/** A guesser tries these with each other and with the names, so they add nothing. */
const stockWords = `password passwd pass contrasena welcome bienvenido bienvenida changeme letmein
  qwerty login secret admin administrator temp test lanyard backup hospital health medical clinic
  nurse doctor spring summer autumn fall winter`.split(/\s+/);

const lookAlikes: Record<string, string> = {
  a: '4@',
  b: '8',
  e: '3',
  g: '9',
  i: '1!',
  l: '1!',
  o: '0',
  s: '5$',
  t: '7+',
};

/** The keys that were pressed, on a US keyboard. Shift halfway through a walk hides it from the estimator. */
const unshifted = (text: string): string =>
  text.toLowerCase().replace(/[!@#$%^&*()]/g, (mark) => String(')!@#$%^&*('.indexOf(mark)));

const lettersIn = (text: string): number => text.match(/\p{L}/gu)?.length ?? 0;

/** O'Brien-Smith gives `brien`, `smith` and `obriensmith`. */
function wordsOf(names: KnownNames): string[] {
  const text = names.join(' ');
  const words = [fold(text), ...searchWords(text)].flatMap((part) => part.split(/\P{L}+/u));
  // Two letters are a whole name in many scripts.
  return words.filter((word) => word.length >= (/^[a-z]*$/.test(word) ? shortestWord : 2));
}

/** Takes each word out, in any spelling and backwards too, with the mark that follows it. */
function without(text: string, words: string[]): string {
  const spellings = [...words, ...words.map((word) => Array.from(word).reverse().join(''))]
    .sort((a, b) => b.length - a.length)
    .map((word) => word.replace(/./gu, (letter) => `[${letter}${lookAlikes[letter] ?? ''}]`));
  if (spellings.length === 0) return text;
  return text.replace(new RegExp(`(${spellings.join('|')})[ ._-]?`, 'gu'), '');
}

export function guessabilityOf(
  estimator: Estimator,
  whole: string,
  names: KnownNames,
): Guessability {
  const password = Array.from(whole).slice(0, longestJudged).join('');
  const folded = fold(password).replace(/['’.]/g, '').slice(0, longestJudged);
  const nameWords = wordsOf(names);
  const magnitudeOf = (text: string): number => estimator.check(text, nameWords).guessesLog10;
  const isLittle = (rest: string): boolean =>
    lettersIn(rest) <= shortestWord && magnitudeOf(rest) < leastMagnitude;

  // The estimator prices a year and a mark as random characters, and so passes Pharmacy#2031.
  const isOneWord = (): boolean => {
    const [word = ''] = /\p{L}(.*\p{L})?/su.exec(password) ?? [];
    const [first, second] = estimator.check(word.toLowerCase(), nameWords).sequence;
    return !second && first?.pattern !== 'bruteforce' && isLittle(password.replace(word, ''));
  };

  const { guessesLog10: magnitude, sequence } = estimator.check(password, nameWords);
  // Such as !QAZ2wsx#EDC, where each walk across the keyboard is priced as a free choice.
  const besideRuns = sequence.filter(({ pattern }) => !['spatial', 'sequence'].includes(pattern));
  const isMostlyRuns =
    besideRuns.length < sequence.length &&
    magnitudeOf(besideRuns.map(({ token }) => token).join('')) < leastBesideRuns;
  const isPadding = isLittle(without(folded, [...nameWords, ...stockWords]));
  if (isPadding && without(folded, nameWords) !== folded)
    return { weakness: 'madeOfNames', magnitude };
  const isCommon =
    isPadding ||
    isMostlyRuns ||
    magnitude < leastMagnitude ||
    isOneWord() ||
    magnitudeOf(unshifted(password)) < leastBesideRuns;
  return { weakness: isCommon ? 'common' : undefined, magnitude };
}
