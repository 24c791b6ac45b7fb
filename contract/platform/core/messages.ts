import files from '#assets/languages/en/files.json' with { type: 'json' };
import { messageWords } from '#assets/languages/en/messages/index.ts';
import spanish from '#assets/languages/es/messages.json' with { type: 'json' };

const catalogue = { ...messageWords, files };

type Catalogue = typeof catalogue;
type Translation = Record<string, Record<string, string> | undefined>;

export type Details = Record<string, string | number>;

export const languages = ['en', 'es'] as const;

export type Language = (typeof languages)[number];

/** A translation holds what end users can be shown. The rest stays in English. */
const translations: Record<Language, Translation> = { en: {}, es: spanish };

let translation = translations.en;

/** For the console's processes, which have one person in front of them. The service never calls it. */
export function speak(language: Language): void {
  translation = translations[language];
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
