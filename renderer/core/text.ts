import { createInstance } from 'i18next';
import { languages, speak, wordsOf, type Catalogue, type Language } from '#contract/platform/core';

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: Catalogue<'console'> };
  }
}

const catalogue = createInstance();
void catalogue.init({
  lng: 'en',
  fallbackLng: 'en',
  resources: Object.fromEntries(
    languages.map((language) => [language, { translation: wordsOf('console', language) }]),
  ),
  initAsync: false,
  // React escapes what it shows, and a person's name must never be read as a key or a placeholder.
  interpolation: { escapeValue: false, skipOnVariables: true },
});

export function setLanguage(language: Language): void {
  if (catalogue.language !== language) void catalogue.changeLanguage(language);
  speak(language);
  document.documentElement.lang = language;
}

/** Text from the language catalogue. A key that is not there fails the type check. */
export const t = catalogue.getFixedT(null, 'translation');

/** For a key that comes from the service, which may be newer than this console. */
export function textOr(
  key: string,
  fallback: string,
  values: Record<string, unknown> = {},
): string {
  const count = typeof values.count === 'number' ? values.count : undefined;
  return catalogue.t(key, { replace: values, count, defaultValue: fallback });
}
