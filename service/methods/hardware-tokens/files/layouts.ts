// Which cell holds what, with a header and without one.
import type { FileHints, SecretEncoding } from '#contract/methods/hardware-tokens';
import { columnKey } from '#service/platform/sheets';
import type { TokenField } from '../check-token.ts';

type Column = TokenField | 'holder';

export type Cells = Partial<Record<Column, string | undefined>>;

export interface Layout {
  read(cells: string[]): Cells;
  /** Undefined when the layout does not say. */
  encoding: SecretEncoding | undefined;
  width?: number;
}

const synonyms: Partial<Record<Column, string>> = {
  serial: 'serial serialnumber serialno serialnr sn tokenserial tokenserialnumber tokenid deviceid',
  secret: 'secret secretkey seed key aeskey sharedsecret tokensecret tokenseed otpkey',
  type: 'type tokentype otptype',
  digits: 'digits otplength otplen length codelength',
  period: 'period timeinterval interval timestep step',
  counter: 'counter movingfactor eventcounter initialcounter',
  algorithm: 'algorithm hash hashalgorithm hashfunction',
  publicId: 'publicid publicidentity',
  privateId: 'privateid privateidentity',
  manufacturer: 'manufacturer vendor maker',
  model: 'model',
  holder: 'upn userprincipalname username user email',
};

const columnsByKey = new Map(
  Object.entries(synonyms).flatMap(([column, keys]) =>
    keys.split(' ').map((key) => [key, column as Column] as const),
  ),
);

function columnNamed(header: string): Column | undefined {
  const key = columnKey(header).replace(/modhex|hex|base32|seconds|required|optional/g, '');
  return columnsByKey.get(key);
}

export const isTokenColumn = (header: string): boolean => columnNamed(header) !== undefined;

/** The layout that a row describes, if it is a header. `twice` is a column that it names twice. */
export function layoutUnder(
  header: string[],
): (Layout & { twice?: string | undefined }) | undefined {
  const columns = header.map(columnNamed);
  if (!columns.includes('serial') || !columns.includes('secret')) return undefined;

  const keys = header.map(columnKey);
  const has = (column: Column): boolean => columns.includes(column);
  const isEntra =
    keys.includes('secretkey') && (keys.includes('upn') || keys.includes('timeinterval'));
  const named = /hex|base32/.exec(keys[columns.indexOf('secret')] ?? '')?.[0];
  const impliedType = (cells: Cells): string | undefined => {
    if (has('privateId')) return 'yubico';
    if (cells.period && cells.counter) return undefined;
    if (cells.counter) return 'hotp';
    return cells.period || isEntra ? 'totp' : undefined;
  };

  return {
    encoding: (named as SecretEncoding | undefined) ?? (isEntra ? 'base32' : undefined),
    width: header.findLastIndex(Boolean) + 1,
    twice: header.find((_, index) => {
      const column = columns[index];
      return column && column !== 'holder' && columns.indexOf(column) < index;
    }),
    read(row) {
      const cells: Cells = {};
      for (const [index, column] of columns.entries()) if (column) cells[column] ||= row[index];
      // Entra has an apostrophe in a name written twice.
      const holder = cells.holder?.replaceAll("''", "'");
      return { ...cells, holder, type: cells.type || impliedType(cells) };
    },
  };
}

const isHexOf = (length: number, cell = ''): boolean =>
  cell.length === length && /^[\da-f]+$/i.test(cell);

/** Yubico's, Duo's and the generic OATH layout, each of which shows in a row's own shape. */
export function headerless({ type: saidType }: FileHints): Layout {
  return {
    encoding: 'hex',
    read([serial, second, third = '', fourth, fifth]) {
      if (isHexOf(32, fourth) || (fourth && (isHexOf(12, third) || saidType === 'yubico')))
        return { serial, type: 'yubico', publicId: second, privateId: third, secret: fourth };
      if (isHexOf(32, third) || saidType === 'yubico')
        return { serial, type: 'yubico', privateId: second, secret: third };
      if (/^[\d.,-]+$/.test(third) && !fourth)
        return { serial, secret: second, counter: third, period: third };
      return { serial, secret: second, type: third, digits: fourth, counter: fifth, period: fifth };
    },
  };
}
