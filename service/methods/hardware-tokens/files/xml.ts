import { elementsNamed, treeBuilder, xmlParser, type XmlElement } from '#service/platform/core';
import { unreadable } from './entry.ts';

/** In characters, for each child of the root. A key package is a few thousand. */
const longestPart = 1024 * 1024;

/** The first element of this name, at any depth. */
export const find = (parent: XmlElement | undefined, name: string): XmlElement | undefined =>
  parent?.children.flatMap((child) => elementsNamed(child, name))[0];

export const textOf = (parent: XmlElement | undefined, name: string): string | undefined =>
  find(parent, name)?.text.trim();

/** Gives each child of a `KeyContainer` as it ends, so that the whole document is never held. */
export async function* partsOfContainer(texts: AsyncIterable<string>): AsyncGenerator<XmlElement> {
  const path: XmlElement[] = [];
  const tree = treeBuilder(path);
  const open: typeof tree.open = (name, ...rest) => {
    if (path.length === 0 && name !== 'KeyContainer') throw unreadable('notPskc');
    tree.open(name, ...rest);
  };
  const write = xmlParser(
    { ...tree, open, text: (text) => path.length > 1 && tree.text(text) },
    { refuse: ({ hasDtd, line }) => unreadable(hasDtd ? 'hasDtd' : 'xmlDamaged', { line }) },
  );
  let lengthOfPart = 0;
  for await (const text of texts) {
    write(text);
    const parts = path[0]?.children.splice(0) ?? [];
    lengthOfPart = parts.length > 0 ? 0 : lengthOfPart + text.length;
    if (lengthOfPart > longestPart) throw unreadable('xmlDamaged', { line: path[1]?.line ?? 1 });
    yield* parts;
  }
  write(null);
}
