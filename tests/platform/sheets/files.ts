import { crc32, deflateRawSync } from 'node:zlib';
import { columnKey, openSheet, writeSheet } from '#service/platform/sheets';

export function sourceOf(content) {
  const bytes = Buffer.from(content);
  return { size: bytes.length, read: async (start, end) => bytes.subarray(start, end) };
}

export const knownColumns = {
  isKnownColumn: (header) => ['user', 'name', 'email', 'id'].includes(columnKey(header)),
};

export async function read(content, options = knownColumns) {
  const sheet = await openSheet(sourceOf(content), options);
  const rows = (await Array.fromAsync(sheet.rows())).flat();
  return { ...sheet, rows, cells: rows.map((row) => row.cells) };
}

/** The error's name and message, from a file that must be refused. */
export function refusalOf(content) {
  return read(content).then(
    () => 'accepted',
    ({ failure }) => `${failure.error}: ${failure.message}`,
  );
}

export async function* runsOf(...runs) {
  yield* runs;
}

export async function written(format, columns, rows) {
  return Buffer.concat(await Array.fromAsync(writeSheet(format, columns, runsOf(rows))));
}

function littleEndian(...fields) {
  return Buffer.concat(
    fields.map(([size, value]) => {
      const bytes = Buffer.alloc(size);
      bytes.writeUIntLE(value, 0, size);
      return bytes;
    }),
  );
}

/** A zip in the given order. A part may state a false `size` or `checksum`, as no library would. */
export function zipOf(parts) {
  const [bodies, directory] = [[], []];
  let offset = 0;
  for (const [name, part] of Object.entries(parts)) {
    const plain = Buffer.from(part.text ?? part);
    const packed = deflateRawSync(plain);
    // prettier-ignore
    const common = littleEndian(
      [2, 20], [2, 0], [2, 8], [4, 0], [4, part.checksum ?? crc32(plain)], [4, packed.length],
      [4, part.size ?? plain.length], [2, name.length], [2, 0],
    );
    const body = Buffer.concat([Buffer.from('PK\x03\x04'), common, Buffer.from(name), packed]);
    const place = littleEndian([6, 0], [4, 0], [4, offset]);
    directory.push(Buffer.from('PK\x01\x02\x14\0'), common, place, Buffer.from(name));
    bodies.push(body);
    offset += body.length;
  }
  const list = Buffer.concat(directory);
  const count = [2, bodies.length];
  const end = littleEndian([4, 0], count, count, [4, list.length], [4, offset], [2, 0]);
  return Buffer.concat([...bodies, list, Buffer.from('PK\x05\x06'), end]);
}

export const textCell = (text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
export const textRow = (...texts) => `<row>${texts.map(textCell).join('')}</row>`;

/** A workbook's parts, with each sheet ahead of everything that it needs. */
export function workbookParts(sheets, { strings = '', styles = '', properties = '' } = {}) {
  const link = (id, type) => `<Relationship Id="${id}" Type="x/${type}" Target="${id}.xml"/>`;
  const tab = ({ state = 'visible' }, index) => `<sheet state="${state}" r:id="s${index}"/>`;
  const links = sheets.map((_, index) => link(`s${index}`, 'worksheet')).join('');
  return {
    ...Object.fromEntries(
      sheets.map(({ rows }, index) => [
        `xl/s${index}.xml`,
        `<worksheet><sheetData>${rows}</sheetData></worksheet>`,
      ]),
    ),
    'xl/strings.xml': `<sst>${strings}</sst>`,
    'xl/styles.xml': `<styleSheet>${styles}</styleSheet>`,
    'xl/workbook.xml': `<workbook>${properties}<sheets>${sheets.map(tab).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${links}${link('strings', 'sharedStrings')}${link('styles', 'styles')}</Relationships>`,
  };
}
