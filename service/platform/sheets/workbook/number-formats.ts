import { visit } from './xml.ts';

export type NumberFormat = (value: number) => string;

/** Formats 14 to 17 and 22, and the East Asian ones, are dates that a workbook never spells out. */
const builtInDates = new Set([
  14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58,
]);

const day = 86_400_000;
const endOfDates = Date.UTC(10_000, 0, 1);
const longestFormat = 255;

/** Excel keeps 15 digits, so a longer id keeps the exponent that shows it to be ruined. */
export function plainNumber(value: number): string {
  const isRounded = Math.abs(value) >= 1e15 && Number(value.toPrecision(15)) === value;
  return isRounded ? value.toExponential().toUpperCase() : String(value);
}

function dateFormat(countsFrom1904: boolean): NumberFormat {
  return (serial) => {
    // Excel counts a 29 February 1900 that never was.
    const start = countsFrom1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, serial < 60 ? 31 : 30);
    const time = start + Math.round(serial * day);
    if (serial < 0 || time >= endOfDates) return plainNumber(serial);
    return new Date(time).toISOString().slice(0, 10);
  };
}

/** Formats such as 000000, 000-00-0000 and "E"0000 are how an id keeps its zeros. */
function paddedFormat(code: string): NumberFormat | undefined {
  const parts: string[] = code.match(/"[^"]*"|\\.|./g) ?? [];
  const places = parts.filter((part) => part === '0').length;
  if (places < 2 || !parts.every((part) => /^["\\0\-+() ]/.test(part))) return undefined;

  return (value) => {
    const plain = plainNumber(value);
    if (!/^\d+$/.test(plain)) return plain;
    const digits = plain.padStart(places, '0');
    let taken = 0;
    let upTo = digits.length - places;
    const shown = parts.map((part) => {
      if (part !== '0') return part.replace(/^\\|"/g, '');
      upTo += 1;
      const next = digits.slice(taken, upTo);
      taken = upTo;
      return next;
    });
    return shown.join('');
  };
}

function customFormat(code: string, date: NumberFormat): NumberFormat {
  const symbols = code.replace(/"[^"]*"|[\\_*].|\[[^\]]*\]/g, '');
  if (/[dy]/i.test(symbols)) return date;
  return paddedFormat(code.split(';')[0] ?? '') ?? plainNumber;
}

/** How each cell style, by its index, turns a number into text. */
export async function readNumberFormats(
  chunks: AsyncIterable<Buffer>,
  countsFrom1904: boolean,
): Promise<NumberFormat[]> {
  const date = dateFormat(countsFrom1904);
  const custom = new Map<number, NumberFormat>();
  const formatIds: number[] = [];
  let section = '';

  await visit(chunks, {
    open(name, { numFmtId = '0', formatCode = '' }) {
      if (name === 'numFmts' || name === 'cellXfs') section = name;
      if (name === 'xf' && section === 'cellXfs') formatIds.push(Number(numFmtId));
      if (name === 'numFmt' && section === 'numFmts') {
        custom.set(Number(numFmtId), customFormat(formatCode.slice(0, longestFormat), date));
      }
    },
    close(name) {
      if (name === section) section = '';
    },
  });
  return formatIds.map((id) => custom.get(id) ?? (builtInDates.has(id) ? date : plainNumber));
}
