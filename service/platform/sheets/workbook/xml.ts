import { SaxesParser } from 'saxes';
import { inPieces } from '../chunks.ts';
import { longestRow, unreadable } from '../limits.ts';

export type Attributes = Record<string, string | undefined>;

/** Names come without their namespace prefix, which some programs write and most do not. */
export interface XmlVisitor {
  open(name: string, attributes: Attributes): void;
  text?(text: string): void;
  close?(name: string): void;
}

const deepestNesting = 64;

export const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** Pauses after each piece of the document, so that the caller can pass on what it gathered. */
export async function* visitInSteps(
  chunks: AsyncIterable<Buffer>,
  visitor: XmlVisitor,
): AsyncGenerator<void, void> {
  const parser = new SaxesParser({ xmlns: false, position: false });
  let depth = 0;
  let bytesSinceTag = 0;

  parser.on('error', () => {
    throw unreadable('workbookDamaged');
  });
  parser.on('doctype', () => {
    throw unreadable('workbookHasDtd');
  });
  parser.on('opentag', ({ name, attributes }) => {
    depth += 1;
    bytesSinceTag = 0;
    if (depth > deepestNesting) throw unreadable('workbookDamaged');
    visitor.open(localName(name), attributes);
  });
  parser.on('closetag', ({ name }) => {
    depth -= 1;
    visitor.close?.(localName(name));
  });
  parser.on('text', (text) => visitor.text?.(text));
  parser.on('cdata', (text) => visitor.text?.(text));

  const decoder = new TextDecoder();
  for await (const piece of inPieces(chunks)) {
    // The parser holds a tag or a text in memory until it ends.
    bytesSinceTag += piece.length;
    if (bytesSinceTag > longestRow) throw unreadable('workbookDamaged');
    parser.write(decoder.decode(piece, { stream: true }));
    yield;
  }
  parser.close();
}

export async function visit(chunks: AsyncIterable<Buffer>, visitor: XmlVisitor): Promise<void> {
  const steps = visitInSteps(chunks, visitor);
  while (!(await steps.next()).done);
}
