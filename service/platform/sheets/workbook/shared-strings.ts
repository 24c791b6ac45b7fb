import { textCounter } from '../limits.ts';
import { CellText } from './cell-text.ts';
import { visit } from './xml.ts';

export type SharedStrings = (index: number) => string | undefined;

const pageSize = 256;

/** Strings are joined into pages, since each one kept apart would pin the XML it was cut from. */
export async function readSharedStrings(
  chunks: AsyncIterable<Buffer>,
  mostText: number,
): Promise<SharedStrings> {
  const pages: { text: string; ends: Uint32Array }[] = [];
  const current = new CellText();
  const count = textCounter(mostText);
  let waiting: string[] = [];

  function closePage(): void {
    let end = 0;
    const ends = Uint32Array.from(waiting, (text) => (end += text.length));
    pages.push({ text: waiting.join(''), ends });
    waiting = [];
  }

  await visit(chunks, {
    open: (name) => current.open(name),
    text: (text) => current.text(text),
    close(name) {
      current.close(name);
      if (name !== 'si') return;
      const text = current.take();
      count(text);
      if (waiting.push(text) === pageSize) closePage();
    },
  });
  closePage();

  return (index) => {
    const page = pages[Math.floor(index / pageSize)];
    const place = index % pageSize;
    const end = page?.ends[place];
    return end === undefined ? undefined : page?.text.slice(page.ends[place - 1] ?? 0, end);
  };
}
