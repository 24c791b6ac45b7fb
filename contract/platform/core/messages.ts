import { wordsOf } from './catalogue.ts';

const catalogue = wordsOf('messages');

type Catalogue = typeof catalogue;
type Translation = Record<string, Record<string, string> | undefined>;

export type Details = Record<string, string | number>;

export const languages = ['en', 'es'] as const;

export type Language = (typeof languages)[number];

let translation: Translation = {};

/** For the console's processes, which have one person in front of them. The service never calls it. */
export function speak(language: Language): void {
  translation = language === 'en' ? {} : wordsOf('messages', language);
}

export function isTranslated(section: keyof Catalogue, key: string): boolean {
  return translation[section]?.[key] !== undefined;
}

/** The text that the service and the console both need, such as errors and role names. */
export function message<Section extends keyof Catalogue>(
  section: Section,
  key: keyof Catalogue[Section] & string,
  details: Details = {},
): string {
  const template = translation[section]?.[key] ?? String(catalogue[section][key]);
  return template.replace(/\{\{(\w+)\}\}/g, (_, name: string) => String(details[name] ?? ''));
}
