import { readXlsx } from 'hucre/xlsx';
import { randomBytes } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import readWorkbook from 'read-excel-file/node';
import { describe, expect, it } from 'vitest';
import { csvText, writeSheet } from '#service/platform/sheets';
import { fc } from '#tests/rigs/seeded.ts';
import { read, runsOf, written } from './files.ts';

const columns = ['User', 'Name', 'Id'];
const awkward = [...`=+-@'",;|\t\r\n <&é𝄞a1`, '_x000D_', '_x0041', '="1"', '\r\n', '\x7f'];
const text = fc.oneof(
  fc.string({ unit: fc.constantFrom(...awkward) }),
  fc.string({ unit: 'grapheme' }),
);
const cell = fc.oneof(
  text,
  text,
  fc.integer(),
  fc.double({ min: -1e9, max: 1e9, noNaN: true }),
  fc.constant(null),
);

describe.each(['csv', 'xlsx'])('writing %s', (format) => {
  it('gives back what was written, trimmed and without empty rows', async () => {
    const readsBack = fc.asyncProperty(fc.array(fc.tuple(cell, cell, cell)), async (rows) => {
      const sheet = await read(await written(format, columns, rows));
      const trimmed = rows.map((row) => row.map((value) => String(value ?? '').trim()));
      expect(sheet.columns).toEqual(columns);
      expect(sheet.cells).toEqual(trimmed.filter((row) => row.some(Boolean)));
    });
    await fc.assert(readsBack, { numRuns: format === 'csv' ? 200 : 60 });
  });

  it('writes a file of many chunks whole', async () => {
    const rows = [...Array(5000).keys()].map((number) => [`ü${number}`, 'a\nb', `0${number}`]);
    expect((await read(await written(format, columns, rows))).cells).toEqual(rows);
  });

  it('passes on an error from the rows', async () => {
    async function* failing() {
      yield [['a', 'b', 1]];
      throw new Error('The database is gone');
    }
    await expect(Array.fromAsync(writeSheet(format, columns, failing()))).rejects.toThrow(
      'is gone',
    );
  });

  it('stops taking rows while nobody reads, and ends them when the reader leaves', async () => {
    const state = { runs: 0, hasEnded: false };
    async function* many() {
      try {
        for (; state.runs < 500; state.runs += 1) yield [[randomBytes(16_000).toString('hex')]];
      } finally {
        state.hasEnded = true;
      }
    }
    const chunks = writeSheet(format, columns, many());
    await chunks.next();
    await chunks.next();
    for (let before = -1; before < state.runs; await setTimeout(100)) before = state.runs;
    expect(state.hasEnded).toBe(false);
    await chunks.return();
    expect(state.hasEnded).toBe(true);
  });
});

it('writes CSV with a mark, CRLF and guarded text, but leaves numbers alone', async () => {
  const rows = [
    ['=1+1', "'@a", -5],
    ['a;=b', null, 'c\nd'],
  ];
  const lines = `'=1+1,''@a,-5\r\n"a;=b",,"c\nd"\r\n`;
  expect(csvText(rows)).toBe(lines);
  expect(String(await written('csv', columns, rows))).toBe(`\ufeffUser,Name,Id\r\n${lines}`);
});

it('writes one sheet with a bold, frozen header and no formulas', async () => {
  const file = await written('xlsx', columns, [['=1+1', 'x'.repeat(30), 7]]);
  // Another library reads the values. It tells nothing of styles.
  expect(await readWorkbook(file)).toEqual([
    { sheet: 'data', data: [columns, ['=1+1', 'x'.repeat(30), 7]] },
  ]);
  const [{ freezePane, cells, ...sheet }] = (await readXlsx(file, { readStyles: true })).sheets;
  expect(freezePane).toEqual({ rows: 1 });
  expect(sheet.columns[1].width).toBe(32);
  const [header, text, number] = ['0,0', '1,0', '1,2'].map((place) => cells.get(place));
  expect([header.style.font.bold, text.style.font?.bold]).toEqual([true, undefined]);
  expect([text.type, text.style.numFmt, number?.style?.numFmt]).toEqual(['string', '@', undefined]);
});

it.each([
  ['1,048,575 rows', columns, Array(1_048_576).fill([])],
  ['16,384 columns', Array(16_385).fill('a'), []],
  ['32,767 characters', columns, [['x'.repeat(32_768)]]],
])('advises CSV past the %s that Excel holds', async (limit, names, rows) => {
  await expect(Array.fromAsync(writeSheet('xlsx', names, runsOf(rows)))).rejects.toThrow(
    new RegExp(`${limit}.*CSV`),
  );
});
