import { describe, expect, it } from 'vitest';
import { openSheet } from '#service/platform/sheets';
import {
  knownColumns,
  read,
  refusalOf,
  sourceOf,
  textCell,
  textRow,
  workbookParts,
  zipOf,
} from './files.ts';

const header = textRow('User', 'Id');
const formats = ['000000', '&quot;E&quot;000\\-00', 'd\\-mmm\\-yy', '0.0 &quot;days&quot;'];
const extras = {
  strings:
    '<si><t>one</t></si><si><r><t>Zo</t></r><r><t>ë</t></r><rPh><t>guide</t></rPh></si><si/>',
  styles: `<numFmts>${formats.map((code, index) => `<numFmt numFmtId="${164 + index}" formatCode="${code}"/>`).join('')}</numFmts>
    <cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
    <cellXfs>${[0, 164, 165, 166, 167, 14].map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs>`,
};

async function valueOf(cell, properties = '') {
  const rows = `${header}<row>${textCell('a')}${cell}</row>`;
  return (await read(zipOf(workbookParts([{ rows }], { ...extras, properties })))).cells[0][1];
}

describe('reading a workbook', () => {
  it.each([
    ['<c t="s"><v>0</v></c>', 'one'],
    ['<c t="s"><v>1</v></c>', 'Zoë'],
    ['<c t="s"><v>2</v></c>', ''],
    [textCell(' a_x000D_\nb &amp; _x005F_x0041_ '), 'a\r\nb & _x0041_'],
    ['<x:c t="str"><x:f>A1</x:f><x:v>cached</x:v></x:c>', 'cached'],
    ['<c t="str"><f>A1</f><v></v></c>', ''],
    ['<c><f>A1</f><v/></c>', '#N/A'],
    ['<c t="e"><v>#REF!</v></c>', '#REF!'],
    ['<c t="b"><v>0</v></c>', 'FALSE'],
    ['<c><v>1.2E+11</v></c>', '120000000000'],
    ['<c><v>1234567890123450000</v></c>', '1.23456789012345E+18'],
    ['<c s="1"><v>123</v></c>', '000123'],
    ['<c s="1"><v>12345678</v></c>', '12345678'],
    ['<c s="2"><v>123</v></c>', 'E001-23'],
    ['<c s="3"><v>46477</v></c>', '2027-03-31'],
    ['<c s="4"><v>2.5</v></c>', '2.5'],
    ['<c s="5"><v>46477.75</v></c>', '2027-03-31'],
    ['<c s="5"><v>2958465</v></c>', '9999-12-31'],
    ['<c t="d"><v>2027-03-31T00:00:00Z</v></c>', '2027-03-31'],
  ])('reads %s as "%s"', async (cell, expected) => {
    expect(await valueOf(cell)).toBe(expected);
  });

  it('counts dates from 1904 when the workbook does', async () => {
    expect(await valueOf('<c s="5"><v>45015</v></c>', '<workbookPr date1904="1"/>')).toBe(
      '2027-03-31',
    );
  });

  it('refuses a small file that would fill the memory with text', async () => {
    const long = 'x'.repeat(32_000);
    const shared = (count) => `<row>${'<c t="s"><v>0</v></c>'.repeat(count)}</row>`;
    const refusalFor = (rows, strings = `<si><t>${long}</t></si>`) =>
      refusalOf(zipOf(workbookParts([{ rows: header + rows }], { strings })));
    expect(await refusalFor(textRow(...Array(40).fill(long)))).toMatch(/Row 2 holds more than/);
    expect(await refusalFor(shared(1000).repeat(20))).toMatch(/Row 2 holds more than/);
    expect(await refusalFor(shared(30).repeat(60))).toMatch(/too much for a file of its size/);
    expect(await refusalFor(shared(1), `<si><t>${long}</t></si>`.repeat(600))).toMatch(/too much/);
    expect(await refusalFor(shared(2).repeat(20))).toBe('accepted');
  });

  it('finds each of many shared strings', async () => {
    const numbers = [...Array(700).keys()];
    const strings = numbers.map((number) => `<si><t>u${number}</t></si>`).join('');
    const rows =
      header + numbers.map((number) => `<row><c t="s"><v>${number}</v></c></row>`).join('');
    const { cells } = await read(zipOf(workbookParts([{ rows }], { strings })));
    expect(cells).toEqual(numbers.map((number) => [`u${number}`, '']));
  });

  it('places cells by address, numbers rows as Excel does, and drops passwords', async () => {
    const rows = `${textRow('Staff')}${textRow('', 'User', 'PIN', 'Id')}
      <row r="9"><c r="C9"><v>1234</v></c><c r="D9"><v>7</v></c><c r="AA9"><v>8</v></c></row>`;
    expect(await read(zipOf(workbookParts([{ rows }])))).toMatchObject({
      columns: ['User', 'Id'],
      droppedColumns: ['PIN'],
      headerLine: 2,
      rows: [{ line: 9, cells: ['', '7'] }],
    });
  });

  it('passes over hidden sheets, empty ones and instructions', async () => {
    const sheets = [
      { rows: header + textRow('hidden', '1'), state: 'hidden' },
      { rows: '' },
      { rows: textRow('Column', 'Meaning') + textRow('User', 'Who signs in') },
      { rows: header + textRow('wanted', '2') },
    ];
    expect((await read(zipOf(workbookParts(sheets)))).cells).toEqual([['wanted', '2']]);
  });
});

describe('a workbook that cannot be trusted', () => {
  const parts = workbookParts([{ rows: header + textRow('a', 'b') }]);
  const text = parts['xl/s0.xml'];
  const withSheet = (sheet) => zipOf({ ...parts, 'xl/s0.xml': sheet });
  const withRow = (row) => zipOf(workbookParts([{ rows: `${header}<row>${row}</row>` }]));
  const manyParts = Object.fromEntries([...Array(10_001).keys()].map((name) => [name, 'x']));

  it.each([
    ['is cut short', /damaged/, zipOf(parts).subarray(0, 300)],
    ['has broken XML', /damaged/, withSheet(text.slice(0, -5))],
    ['fails its checksum', /damaged/, withSheet({ text, checksum: 1 })],
    ['understates a size', /damaged/, withSheet({ text, size: 10 })],
    ['lacks a shared string', /damaged/, withRow('<c t="s"><v>5</v></c>')],
    ['nests without end', /damaged/, withRow('<a>'.repeat(99) + '</a>'.repeat(99))],
    ['has an endless comment', /damaged/, withRow(`<!--${'x'.repeat(2 ** 21)}-->`)],
    ['has a DTD', /DTD/, withSheet(`<!DOCTYPE a [<!ENTITY b "c">]>${text}`)],
    ['unpacks too far', /^fileTooLarge.*1,024 MB/, withSheet({ text, size: 2 ** 31 })],
    [
      'has too much text',
      /^fileTooLarge.*256 MB/,
      zipOf({ ...parts, 'xl/strings.xml': { text, size: 2 ** 29 } }),
    ],
    ['has too many parts', /^fileTooLarge.*10,000 parts/, zipOf(manyParts)],
    [
      'has too many sheets',
      /^fileTooLarge.*256 sheets/,
      zipOf(workbookParts(Array(257).fill({ rows: '' }))),
    ],
    ['is too wide', /^fileTooLarge.*2,000 columns/, withRow('<c r="XFD2"><v>1</v></c>')],
    ['has too long a cell', /^fileTooLarge.*32,767/, withRow(textCell('x'.repeat(32_768)))],
  ])('is refused when it %s', async (_, expected, content) => {
    expect(await refusalOf(content)).toMatch(expected);
  });

  it('is not blamed for a source that fails', async () => {
    const source = sourceOf(zipOf(parts));
    const sheet = await openSheet(source, knownColumns);
    source.read = () => Promise.reject(new Error('The disk is gone'));
    await expect(Array.fromAsync(sheet.rows())).rejects.toThrow('The disk is gone');
  });
});
