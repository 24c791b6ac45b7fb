import { SaxesParser } from 'saxes';
import { unreadable } from './entry.ts';

/** Names come without their namespace prefix, which differs from one maker to the next. */
export interface Element {
  name: string;
  line: number;
  attributes: Record<string, string | undefined>;
  text: string;
  children: Element[];
}

const deepestNesting = 32;

/** In characters, for each child of the root. A key package is a few thousand. */
const longestPart = 1024 * 1024;

/** The first element of this name, at any depth. */
export function find(parent: Element | undefined, name: string): Element | undefined {
  for (const child of parent?.children ?? []) {
    const found = child.name === name ? child : find(child, name);
    if (found) return found;
  }
  return undefined;
}

export const textOf = (parent: Element | undefined, name: string): string | undefined =>
  find(parent, name)?.text.trim();

/** Gives each child of a `KeyContainer` as it ends, so that the whole document is never held. */
export async function* partsOfContainer(texts: AsyncIterable<string>): AsyncGenerator<Element> {
  const parser = new SaxesParser({ xmlns: false });
  const open: Element[] = [];
  let finished: Element[] = [];
  let lengthOfPart = 0;
  // XML allows nothing before its declaration, and pasted text often starts with a blank line.
  let linesSkipped = 0;
  let hasBegun = false;
  const line = (): number => parser.line + linesSkipped;
  const addText = (text: string): void => {
    const element = open.at(-1);
    if (element && open.length > 1) element.text += text;
  };

  parser.on('error', () => {
    throw unreadable('xmlDamaged', { line: line() });
  });
  parser.on('doctype', () => {
    throw unreadable('hasDtd');
  });
  parser.on('opentag', ({ name: written, attributes }) => {
    const name = written.slice(written.indexOf(':') + 1);
    if (open.length === 0 && name !== 'KeyContainer') throw unreadable('notPskc');
    if (open.length > deepestNesting) throw unreadable('xmlDamaged', { line: line() });
    open.push({ name, line: line(), attributes, text: '', children: [] });
  });
  parser.on('closetag', () => {
    const element = open.pop();
    if (element && open.length > 0)
      (open.length === 1 ? finished : open.at(-1)?.children)?.push(element);
  });
  parser.on('text', addText);
  parser.on('cdata', addText);

  for await (const piece of texts) {
    const text: string = hasBegun ? piece : piece.trimStart();
    linesSkipped += piece.slice(0, piece.length - text.length).split('\n').length - 1;
    hasBegun ||= text !== '';
    parser.write(text);
    lengthOfPart = finished.length > 0 ? 0 : lengthOfPart + text.length;
    if (lengthOfPart > longestPart) throw unreadable('xmlDamaged', { line: line() });
    yield* finished;
    finished = [];
  }
  parser.close();
}
