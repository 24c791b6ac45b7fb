import { longestPin } from '#contract/platform/companies';
import { message } from '#contract/platform/core';

/** Counting, and the straight lines of a keypad. Each is also read backwards. */
const lines = ['01234567890', '147', '2580', '369', '159', '357', '13579', '02468'].flatMap(
  (line) => [line, Array.from(line).reverse().join('')],
);

const shortestLine = 3;

/** Below this length, the wider patterns would refuse too many PINs that were picked at random. */
const usualLength = 6;

const isLine = (digits: string): boolean =>
  /^(\d)\1+$/.test(digits) || lines.some((line) => line.includes(digits));

/** Such as 147258 and 111999. */
function isMadeOfLines(digits: string): boolean {
  for (let end = shortestLine; end <= digits.length; end += 1)
    if (isLine(digits.slice(0, end)) && (end === digits.length || isMadeOfLines(digits.slice(end))))
      return true;
  return false;
}

const everyOther = (pin: string, first: number): string =>
  Array.from(pin)
    .filter((_, index) => index % 2 === first)
    .join('');

function isPatterned(pin: string): boolean {
  const repeats = /^(\d+)\1+$|^((\d)\3)+$/;
  const yearOrRound = /^(19[5-9]\d|20[0-3]\d|0+\d|\d0+)$/;
  if (repeats.test(pin) || yearOrRound.test(pin) || isMadeOfLines(pin)) return true;
  if (pin.length < usualLength) return false;
  const woven = [everyOther(pin, 0), everyOther(pin, 1)];
  return (
    new Set(pin).size <= 2 ||
    pin === Array.from(pin).reverse().join('') ||
    [pin.slice(1), pin.slice(0, -1)].some(isLine) ||
    /^0+\d\d$|^\d\d0+$|^(\d{3,})\1\d{1,2}$|^(19\d\d|20[0-3]\d){2}$/.test(pin) ||
    // Such as 102030 and 101112.
    (woven.every(isLine) && woven.some((digits) => new Set(digits).size === 1))
  );
}

/** The service also refuses those of `commonPinsIn`. */
export function pinProblem(pin: string, minimum: number): string | undefined {
  if (!/^\d+$/.test(pin) || pin.length < minimum || pin.length > longestPin) {
    return message('fields', 'pin', { minimum, maximum: longestPin });
  }
  return isPatterned(pin) ? message('fields', 'pinGuessable') : undefined;
}

/** From a list of passwords with the commonest first. It takes at most one in 200 of each length. */
export function commonPinsIn(passwords: string[]): Set<string> {
  const byLength = Map.groupBy(
    passwords.filter((password) => /^\d{4,}$/.test(password)),
    ({ length }) => length,
  );
  return new Set([...byLength].flatMap(([length, pins]) => pins.slice(0, 10 ** length / 200)));
}
