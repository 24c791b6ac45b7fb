import { createSinglebyteEncoder, windows1252fromString } from '@exodus/bytes/single-byte.js';
import { describe, expect, it } from 'vitest';
import { largestUpload } from '#contract/platform/jobs';
import { columnKey, openSheet } from '#service/platform/sheets';
import { knownColumns, read, refusalOf, sourceOf, zipOf } from './files.ts';

const utf16 = (text) => Buffer.from(text, 'utf16le');
const latin = (text) => Buffer.from(text, 'latin1');
const plain = 'User,Name\nzo,Zoë\n';

describe('reading text', () => {
  it.each([
    ['UTF-8 with a mark', `\ufeff${plain}`],
    ['UTF-16 LE with a mark', utf16(`\ufeff${plain}`)],
    ['UTF-16 LE', utf16(plain)],
    ['UTF-16 BE with a mark', utf16(`\ufeff${plain}`).swap16()],
    ['UTF-16 BE', utf16(plain).swap16()],
    ['Windows-1252', latin(plain)],
    ['semicolons and CR', 'User;Name\rzo;Zoë\r'],
    ['tabs and no last line break', 'User\tName\r\nzo\tZoë'],
    ['pipes and padding', 'User | Name\nzo\u00a0| "Zoë" \n'],
    ['a Markdown fence and NUL padding', '```csv\nUser,Name\nzo,Zoë\0\n```\n'],
    ['a sep= line', 'sep=^\nUser^Name\nzo^Zoë\n'],
    ['titles and empty columns', 'Users\nby A, B, C and D\n\n;;User;Name;\n;;zo;Zoë;\n;;;;\n'],
    ['a separator after each row', 'User,Name\nzo,Zoë,\n'],
    ['repeated headers', `#TYPE A.B\n${plain}\ufeff#TYPE A.B\nUser,Name\n`],
    ['the rule and count of sqlcmd', 'User,Name\n----,----\nzo,Zoë\n\n(1 rows affected)\n\x1a'],
  ])('reads %s', async (_, content) => {
    expect(await read(content)).toMatchObject({
      columns: ['User', 'Name'],
      cells: [['zo', 'Zoë']],
    });
  });

  it('decides on Windows-1252 from the last line, and maps its own letters', async () => {
    const { cells } = await read(latin(`User,Name\n${'a,b\n'.repeat(80_000)}c,\x80\x8a\x92\x9f`));
    expect(cells.at(-1)).toEqual(['c', '€Š’Ÿ']);
  });

  const namesIn = async (content) =>
    (await read(content)).rows.map((row) => row.problem ?? row.cells[1]);
  const refused = expect.stringContaining('different encoding');
  const names = [
    'Zoë',
    'José',
    'Núñez',
    'Søren',
    'O’Brien',
    'Šimek',
    'Weiß',
    'João',
    'RENÉE’S',
    'Ka‘iulani',
  ];

  it.each(names)('reads %s as the only accent of a file, short or wordy', async (name) => {
    const wordy = 'ann,Director of Nursing and Patient Education\n'.repeat(200);
    for (const text of [`User,Name\nzo,${name}\n`, `User,Name\n${wordy}zo,${name}\n`])
      for (const content of [text, utf16(text), utf16(text).swap16(), windows1252fromString(text)])
        expect((await namesIn(content)).at(-1)).toBe(name);
  });

  it('reports only the row that is in another encoding', async () => {
    const mixed = (start) => Buffer.concat([Buffer.from(start), latin('jm,Jürgen\n')]);
    expect(await namesIn(mixed(`\ufeff${plain}`))).toEqual(['Zoë', refused]);
    expect(await namesIn(mixed(plain + 'zo,Zoë\n'.repeat(29)))).toEqual([
      ...Array(30).fill('Zoë'),
      refused,
    ]);
    for (const name of ['Zoë', 'Łukasz', 'O’Brien', 'Šimek', 'Иван', 'Nguyễn', '田中', 'Νίκος'])
      expect(await namesIn(mixed(`User,Name\nzo,${name}\n`))).toEqual([refused, 'Jürgen']);
  });

  it.each([
    'José',
    'Müller',
    'Zoë',
    'François',
    'João',
    'Jäger',
    'Søren',
    'Anaïs',
    'Peña',
    'López',
  ])('reports %s in Mac Roman, and does not take it for other letters', async (name) => {
    const content = createSinglebyteEncoder('macintosh')(`User,Name\nal,Al\nzo,${name}\n`);
    expect(await namesIn(content)).toEqual(['Al', refused]);
  });

  it.each([
    ['beside a name that gives it away', 'User,Name\nal,María\nzo,Björn\njo,José\n'],
    ['with the line ends of CSV (Macintosh)', 'User,Name\ral,María\rzo,Björn\rjo,Inês\r'],
  ])('reports names in Mac Roman that could pass for others, %s', async (_, text) => {
    const content = createSinglebyteEncoder('macintosh')(text);
    expect(await namesIn(content)).toEqual([refused, refused, refused]);
  });

  it.each([
    ['macintosh', 'María García', 'Raúl', 'Ángel'],
    ['windows-1250', 'Łukasz Wałęsa', 'Dvořák', 'Čapek'],
    ['windows-1251', 'Иван', 'Ли', 'Ольга'],
  ])('reports every accented name of a file in %s', async (encoding, ...names) => {
    const text = `User,Name\r\n${names.map((name, index) => `u${index},${name}\r\n`).join('')}al,Al`;
    const content = createSinglebyteEncoder(encoding)(text);
    expect(await namesIn(content)).toEqual([refused, refused, refused, 'Al']);
  });

  it('reports the names of CSV (MS-DOS)', async () => {
    const content = Buffer.from('User,Name\r\njo,Jos\x82\r\nan,\xb5ngel\r\n', 'latin1');
    expect(await namesIn(content)).toEqual([refused, refused]);
  });

  it.each(['\r\n', '\r'])('keeps O’Brien and Gonçalves in Windows-1252, with %j', async (end) => {
    const text = ['User,Name', 'al,O’Brien', 'zo,Gonçalves Conceição', 'jo,Þórðarson Määttä'].join(
      end,
    );
    const names = await namesIn(createSinglebyteEncoder('windows-1252')(text));
    expect(names).toEqual(['O’Brien', 'Gonçalves Conceição', 'Þórðarson Määttä']);
  });

  it('keeps the apostrophes, dashes and carons of a Windows file', async () => {
    const content = createSinglebyteEncoder('windows-1252')(
      'User,Name\r\nal,Ya’akov\r\nzo,Mašek\r\njo,med–surg\r\n',
    );
    expect(await namesIn(content)).toEqual(['Ya’akov', 'Mašek', 'med–surg']);
  });

  it('numbers rows by their first line, whatever breaks the lines', async () => {
    const sheet = await read('\nTitle\r\nUser,Name\na,"x\r\ny\nz"\r\r\nb,"""B""\nc"\n \nc,d');
    expect(sheet.headerLine).toBe(3);
    expect(sheet.rows).toEqual([
      { line: 4, cells: ['a', 'x\r\ny\nz'] },
      { line: 8, cells: ['b', '"B"\nc'] },
      { line: 11, cells: ['c', 'd'] },
    ]);
  });

  it('undoes formula guards, and leaves other apostrophes and quotes', async () => {
    const { cells } = await read(`Id\n'+1312\n''=a\n't Hart\n="00123"\n"=""007"""\nAl "Bo" Cy`);
    expect(cells.flat()).toEqual(['+1312', "'=a", "'t Hart", '00123', '007', 'Al "Bo" Cy']);
  });

  it('guesses the header and separator when no column is known', async () => {
    expect(await read('Liste\n\nKürzel;;Ort\njm;x;Bonn, Süd\nab;y;User\n')).toMatchObject({
      columns: ['Kürzel', 'Column 2', 'Ort'],
      headerLine: 3,
    });
  });

  it('reads from the start each time, in short runs, and no further than asked', async () => {
    const source = sourceOf(`User,Name\n${'a,b\n'.repeat(200_000)}`);
    let furthest = 0;
    const watch = (start, end) => source.read(start, (furthest = end));
    const sheet = await openSheet({ ...source, read: watch }, knownColumns);
    for (let pass = 0; pass < 2; pass += 1) {
      for await (const run of sheet.rows()) {
        expect([run[0].line, run.length]).toEqual([2, 250]);
        break;
      }
      expect(furthest).toBeLessThan(source.size);
    }
  });

  it('folds headers', () => {
    expect([' E-Mail_Address ', 'Prénom', 'Имя'].map(columnKey)).toEqual([
      'emailaddress',
      'prenom',
      'имя',
    ]);
  });
});

describe('passwords', () => {
  it.each([
    'Password [Required]',
    'Password Hash Function [UPLOAD ONLY]',
    'Initial password [passwordProfile] Required',
    'unicodePwd',
    'Badge PIN',
    'tempPin',
    'Mot de passe',
    'Contraseña',
    'Пароль',
    'パスワード',
  ])('drops the column %s', async (header) => {
    expect(await read(`User,${header},Shipping,Secret key\na,hunter2,b,c`)).toMatchObject({
      columns: ['User', 'Shipping', 'Secret key'],
      droppedColumns: [header],
      cells: [['a', 'b', 'c']],
    });
  });

  it('empties a row in which a password may have moved', async () => {
    const { rows } = await read('User,Password,Name\na,b,hunter2,c\na,b,hunter2,\nhunter2,c\n');
    expect(rows.map((row) => row.problem)).toEqual([
      expect.stringContaining('has 4 cells'),
      expect.stringContaining('has 4 cells'),
      expect.stringContaining('only 2'),
    ]);
    expect(JSON.stringify(rows)).not.toContain('hunter2');
  });

  it('fills a short row when the file has no passwords', async () => {
    expect((await read('User,Name,Email\na,b\n')).cells).toEqual([['a', 'b', '']]);
  });
});

describe('refusals', () => {
  const office = Buffer.from('d0cf11e0a1b11ae1', 'hex');

  it.each([
    ['is empty', ''],
    ['is empty', '\ufeff\r\n \r\n'],
    ['is empty', ',,\r\n,,\r\n'],
    ['old Excel', office],
    ['protected by a password', Buffer.concat([office, utf16('EncryptedPackage')])],
    ['OpenDocument', zipOf({ mimetype: 'x', 'content.xml': 'x' })],
    ['Numbers', zipOf({ 'Index/Document.iwa': 'x' })],
    ['Word', zipOf({ 'word/document.xml': 'x' })],
    ['xlsb', zipOf({ 'xl/workbook.bin': 'x' })],
    ['Unpack it', zipOf({ 'users.csv': plain })],
    ['PDF', '%PDF-1.7\n'],
    ['binary', Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex')],
    ['UTF-32', Buffer.from('fffe000055000000', 'hex')],
    ['JSON', '[\n {"user": "a"}]'],
    ['XML', '<?xml version="1.0"?><users/>'],
    ['HTML', '<!DOCTYPE html><table>'],
    ['Format-Table', utf16('\ufeff#TYPE A\r\n"ClassId2e4f51ef21dd47e99d3c952918aff9cd","b"\r\n')],
    ['Format-Table', '\r\nUser  Name\r\n----  ----\r\nzo    Zoë\r\n'],
    ['header row is missing: line 1', 'zo,zo@hospital.example,hunter2\nal,al@hospital.example,x'],
    ['line 3 is never closed', `${plain}a,"hunter2\nb,c\n`],
    ['line 3 is never closed', `${plain}a,"hunter2\nb,"c, d"\n`],
    ['line 1 is never closed', '"User,Name\na,b\n'],
    ['line 9003 is never closed', `${plain}${'a,b\n'.repeat(9000)}a,"b\nc,"d"\n`],
    ['line 3 runs on for more than 1 MB', `${plain}a,"${'b,c\n'.repeat(300_000)}`],
    ['Line 3 is a second header', `${plain}Name,User\nAl,al\n`],
  ])('says "%s" (%#)', async (words, content) => {
    const refusal = await refusalOf(content);
    expect(refusal).toMatch(new RegExp(`^fileUnreadable: .*${words}`));
    expect(refusal).not.toContain('hunter2');
  });

  it.each([
    ['2,000 columns', `User,Name${',x'.repeat(2000)}\n`],
    ['line 3 holds more than 32,767 characters', `${plain}a,${'b'.repeat(32_768)}`],
    ['1,000,000 rows', `User\n${'a\n'.repeat(1_000_001)}`],
  ])('states the limit: %s', async (words, content) => {
    expect(await refusalOf(content)).toMatch(new RegExp(`^fileTooLarge: .*${words}`));
  });

  it('refuses a file past 100 MB without reading it', async () => {
    await expect(openSheet({ size: largestUpload + 1 }, knownColumns)).rejects.toThrow('100 MB');
  });
});
