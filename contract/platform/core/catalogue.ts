// Joins the features' definitions into one table of each kind.
import { definitions } from '../../definitions.ts';
import type { Definition, Words } from './feature.ts';

type Definitions = (typeof definitions)[number];
type Table = Exclude<keyof Definition, 'words' | 'logTopics'>;
type Joined<Parts> = (Parts extends unknown ? (part: Parts) => void : never) extends (
  whole: infer Whole,
) => void
  ? Whole
  : never;
type Whole<Kind extends Table> = Joined<Extract<Definitions, Record<Kind, unknown>>[Kind]>;

const all: readonly Definition[] = definitions;

export const tableOf = <Kind extends Table>(kind: Kind): Whole<Kind> =>
  Object.assign({}, ...all.map((definition) => definition[kind])) as Whole<Kind>;

export const inOrder = <Name extends string>(table: Record<Name, { position: number }>): Name[] =>
  (Object.keys(table) as Name[]).sort((one, other) => table[one].position - table[other].position);

export const logTopics = all.flatMap((definition) => definition.logTopics ?? []);

/** A feature may add to a section that another began. */
function merge(into: Words, part: Words): Words {
  for (const [key, value] of Object.entries(part))
    into[key] = typeof value === 'string' ? value : merge((into[key] ?? {}) as Words, value);
  return into;
}

export type Catalogue<Part extends 'messages' | 'console'> = Joined<
  Extract<Definitions['words']['en'], Record<Part, unknown>>[Part]
>;

/** English is whole. A translation holds what end users can be shown. */
export const wordsOf = <Part extends 'messages' | 'console'>(
  part: Part,
  language = 'en',
): Catalogue<Part> =>
  all
    .map(({ words }) => (words[language]?.[part] ?? {}) as Words)
    .reduce(merge, {}) as Catalogue<Part>;
