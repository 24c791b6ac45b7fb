let regions: Intl.DisplayNames | undefined;

export function countryName(code: string): string {
  return (regions ??= new Intl.DisplayNames('en', { type: 'region' })).of(code) ?? code;
}

/** Regions that are no country's code: unions, and those kept for tests and the unknown. */
const notCountries = ['EU', 'EZ', 'QO', 'UN', 'XA', 'XB', 'ZZ'];

/** The platform names every country, and has no list of them. */
export function countryOptions(): { value: string; label: string }[] {
  const letters = Array.from({ length: 26 }, (_, index) => String.fromCharCode(65 + index));
  return letters
    .flatMap((first) => letters.map((second) => first + second))
    .filter((code) => countryName(code) !== code && !notCountries.includes(code))
    .filter((code) => new Intl.Locale(`und-${code}`).region === code)
    .map((value) => ({ value, label: countryName(value) }))
    .sort((a, b) => a.label.localeCompare(b.label));
}
