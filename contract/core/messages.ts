import files from '../../assets/languages/en/files.json' with { type: 'json' };
import messages from '../../assets/languages/en/messages.json' with { type: 'json' };

const catalogue = { ...messages, files };

type Catalogue = typeof catalogue;

export type Details = Record<string, string | number>;

/** The text that the service and the console both need: errors, field problems and role names. */
export function message<Section extends keyof Catalogue>(
  section: Section,
  key: keyof Catalogue[Section],
  details: Details = {},
): string {
  const template = String(catalogue[section][key]);
  return template.replace(/\{\{(\w+)\}\}/g, (_, name: string) => String(details[name] ?? ''));
}
