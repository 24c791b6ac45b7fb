import { message } from '../../../contract/core/index.ts';
import { browserName, systemName, type Device } from '../../../contract/policies/index.ts';
import { textOr } from '../../core/index.ts';
import type { Option } from '../../ui/index.ts';

export const factorLabel = (factor: string): string => textOr(`factors.names.${factor}`, factor);

/** For words that are written for the middle of a sentence. A name such as macOS keeps its case. */
export const capitalised = (words: string): string =>
  words.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());

export const browserOptions: Option<Device['browser']>[] = browserName.options.map((value) => ({
  value,
  label: capitalised(message('browsers', value)),
}));

export const systemOptions: Option<Device['system']>[] = systemName.options.map((value) => ({
  value,
  label: capitalised(message('systems', value)),
}));

const regions = new Intl.DisplayNames('en', { type: 'region' });

export const countryName = (code: string): string => regions.of(code) ?? code;

/** Regions that are no country's code: unions, and those kept for tests and the unknown. */
const notCountries = ['EU', 'EZ', 'QO', 'UN', 'XA', 'XB', 'ZZ'];

/** The platform names every country, and has no list of them. */
export function countryOptions(): Option<string>[] {
  const letters = Array.from({ length: 26 }, (_, index) => String.fromCharCode(65 + index));
  return letters
    .flatMap((first) => letters.map((second) => first + second))
    .filter((code) => countryName(code) !== code && !notCountries.includes(code))
    .filter((code) => new Intl.Locale(`und-${code}`).region === code)
    .map((value) => ({ value, label: countryName(value) }))
    .sort((a, b) => a.label.localeCompare(b.label));
}
