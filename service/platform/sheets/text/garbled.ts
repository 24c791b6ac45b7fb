import type { FileSource } from '#service/platform/core';
import { sampleOf } from './encoding.ts';

/** Windows-1252's five unassigned bytes, and UTF-8 that is read as it, as in ZoÃ« and Oâ€™Brien. */
const misread = /[\x81\x8d\x8f\x90\x9d]|[Â-ÈÌÎ-Ñ×-Ù][\xa0-¿Œ-™]|[à-í][¡-¿Œ-™]{2}/;

/** What no Western text has, and other code pages give when they are read as Windows-1252. */
const otherCodePage = new RegExp(
  [
    /[a-z][ŠŒŽŸ‡ˆ‰‹˜‚]|[a-z]‘(?![a-z])|aœ|(?<!\p{L})ç[b-df-hj-np-tv-z]/u, // JosŽ (Mac), Jos‚ (DOS).
    /[A-Za-z][ŠŒŽŸ‡ˆ‰‹˜‚„•™¡-¥§¯±³¹¿]\p{Ll}|£[a-z]{2}/u, // MŸller (Mac), Wa³êsa (Polish).
    /[À-ÿ]{4}/, // Èâàí (Cyrillic or Greek).
  ]
    .map(({ source }) => source)
    .join('|'),
  'u',
);

/** Pe–a and L—pez, which are too like real dashes to condemn the other rows. */
const macDashes = /[aeiou]–[aeiou]|[A-Z]—[a-z]/;

/** A row that matches is refused, so that no name is stored with wrong letters. */
export async function garbledIn(source: FileSource, encoding: string): Promise<RegExp> {
  if (encoding !== 'windows-1252') return /\ufffd/;
  const sample = new TextDecoder(encoding).decode(await sampleOf(source));
  // Once a file has shown itself to be in another code page, even Mar’a cannot be a name.
  if (sample.split(/[\r\n]/).some((line) => otherCodePage.test(line) && !misread.test(line)))
    return /\P{ASCII}/u;
  // Lines that end with a return alone come from a Mac, whose small accented letters are these.
  const fromMac = sample.includes('\r') && !sample.includes('\n') ? '|[Œ-™](?![A-Z ])' : '';
  return new RegExp(`${misread.source}|${otherCodePage.source}|${macDashes.source}${fromMac}`, 'u');
}
