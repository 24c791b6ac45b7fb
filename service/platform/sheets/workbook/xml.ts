import { xmlParser, type XmlVisitor } from '#service/platform/core';
import { inPieces } from '../chunks.ts';
import { unreadable } from '../limits.ts';

/** Pauses after each piece of the document, so that the caller can pass on what it gathered. */
export async function* visitInSteps(
  chunks: AsyncIterable<Buffer>,
  visitor: XmlVisitor,
): AsyncGenerator<void, void> {
  const write = xmlParser(visitor, {
    refuse: ({ hasDtd }) => unreadable(hasDtd ? 'workbookHasDtd' : 'workbookDamaged'),
  });
  const decoder = new TextDecoder();
  for await (const piece of inPieces(chunks)) yield write(decoder.decode(piece, { stream: true }));
  write(null);
}

export async function visit(chunks: AsyncIterable<Buffer>, visitor: XmlVisitor): Promise<void> {
  const steps = visitInSteps(chunks, visitor);
  while (!(await steps.next()).done);
}
