import {
  isDeaNumber,
  isNpi,
  mostPrescribers,
  mostRegistrations,
  splitDeaNumber,
} from '#contract/epcs';
import { message, refusal, type Refusal } from '#contract/platform/core';
import { readSettings } from '#service/platform/companies';
import type { FileSource, ReadContext } from '#service/platform/core';
import { columnKey, openSheet } from '#service/platform/sheets';
import { readDate } from './dates.ts';

const synonyms = {
  userName: 'username user userid login loginname samaccountname networkid upn userprincipalname',
  npi: 'npi npinumber npino nationalprovideridentifier',
  deaNumber: 'dea deanumber deano deanum dearegistration dearegistrationnumber',
  suffix: 'deasuffix',
  deaState: 'deastate dearegistrationstate',
  deaExpiry: 'deaexpiration deaexpiry deaexp deaexpires',
  licence: 'license licensenumber licenseno statelicense statelicensenumber medicallicense',
  licenceState: 'licensestate',
  licenceExpiry: 'licenseexpiration licenseexpiry licenseexp licenseexpires',
  emrId: 'emrid emr emruserid ehrid epicid providerid',
};

type Column = keyof typeof synonyms;

const columnsByKey = new Map(
  Object.entries(synonyms).flatMap(([column, keys]) =>
    keys.split(' ').map((key) => [key, column as Column] as const),
  ),
);

const keyOf = (header: string): string =>
  columnKey(header)
    .replace('licence', 'license')
    .replace(/date$|required|optional/g, '');

const columnNamed = (header: string): Column | undefined => columnsByKey.get(keyOf(header));

/** A bare State, Expiration or Suffix is of the number before it. After a name, a suffix is Jr or MD. */
function columnsOf(headers: string[]): (Column | undefined)[] {
  const named = headers.map(columnNamed);
  let owner = '';
  return headers.map((header, index) => {
    const column = named[index];
    if (column === 'deaNumber' || column === 'licence')
      owner = column === 'licence' ? 'license' : 'dea';
    const implied = columnsByKey.get(owner + keyOf(header));
    const isLoose = implied === 'suffix' && named[index - 1] !== 'deaNumber';
    return column ?? (implied && !isLoose && !named.includes(implied) ? implied : undefined);
  });
}

/** An empty cell is left out. `problem` says why the row is refused. */
export type RosterRow = Partial<Record<Column, string>> & {
  line: number;
  problem?: string;
  note?: string;
};

/** One person may have a row for each state's registration, and those must agree on the rest. */
function reconciled(row: RosterRow, earlier: RosterRow[]): RosterRow {
  const refuse = (key: 'rowTwice' | 'rowsDisagree', { line }: RosterRow): RosterRow => ({
    ...row,
    problem: message('prescribers', key, { line }),
  });
  const differingIn = (column: Column): RosterRow | undefined =>
    earlier.find((other) => other[column] && row[column] && other[column] !== row[column]);
  const same = earlier.find(
    (other) => other.deaNumber === row.deaNumber && other.suffix === row.suffix,
  );
  if (same) return refuse('rowTwice', same);
  const disagreeing = differingIn('npi') ?? differingIn('emrId');
  if (disagreeing) return refuse('rowsDisagree', disagreeing);

  // A record has one licence. If the rows took turns at it, each import would suspend the prescriber.
  const licensed = differingIn('licence');
  if (!licensed) return row;
  const note = message('prescribers', 'otherLicence', { line: licensed.line });
  return { ...row, licence: undefined, licenceState: undefined, licenceExpiry: undefined, note };
}

function understand(row: RosterRow, region: string): RosterRow {
  const refuse = (problem: string): RosterRow => ({ ...row, problem });
  if (!row.userName) return refuse(message('files', 'userNameMissing'));
  const read = { ...row };
  for (const column of ['deaExpiry', 'licenceExpiry'] as const) {
    const value = row[column];
    read[column] = value && readDate(value, region);
    if (value && !read[column]) return refuse(message('prescribers', 'badDate', { value, region }));
  }

  for (const column of ['deaState', 'licenceState'] as const) {
    const value = row[column];
    if (value && !/^[a-z]{2}$/i.test(value))
      return refuse(`${value}: ${message('fields', 'stateCode')}`);
  }

  // A spreadsheet that took it for a number may have grouped its digits, or added decimals.
  read.npi = row.npi?.replace(/\.00?$|[\s,.-]/g, '');
  if (row.npi && /\dE\+\d/i.test(row.npi))
    return refuse(message('prescribers', 'ruinedNpi', { value: row.npi }));
  if (read.npi && !isNpi(read.npi)) return refuse(`${row.npi}: ${message('fields', 'npi')}`);
  if (row.deaNumber) {
    const { deaNumber, suffix } = splitDeaNumber(row.deaNumber);
    if (!isDeaNumber(deaNumber))
      return refuse(`${row.deaNumber}: ${message('fields', 'deaNumber')}`);
    return { ...read, deaNumber, suffix: suffix ?? row.suffix?.toUpperCase() };
  }
  return row.deaExpiry || row.suffix ? refuse(message('prescribers', 'deaMissing')) : read;
}

const unreadable = (
  ...what: Parameters<typeof message<'prescribers'>> extends [unknown, ...infer Rest] ? Rest : never
): Refusal => refusal('fileUnreadable', { problem: message('prescribers', ...what) });

export async function readRosterFile(
  source: FileSource,
  _hints: null,
  context: ReadContext,
): Promise<RosterRow[]> {
  const { region } = await readSettings(context);
  const sheet = await openSheet(source, { isKnownColumn: (header) => !!columnNamed(header) });
  const columns = columnsOf(sheet.columns);
  if (!columns.includes('userName') || !(columns.includes('deaNumber') || columns.includes('npi')))
    throw unreadable('columnsMissing', { line: sheet.headerLine });
  const twice = columns.findIndex((column, index) => column && columns.indexOf(column) < index);
  if (twice >= 0) throw unreadable('columnTwice', { name: sheet.columns[twice] ?? '' });

  const rows: RosterRow[] = [];
  const goodRowsOf = new Map<string | undefined, RosterRow[]>();
  for await (const run of sheet.rows()) {
    for (const { line, cells, problem } of run) {
      const written: RosterRow = { line };
      for (const [index, column] of columns.entries())
        if (column && cells[index]) written[column] = cells[index];
      const read: RosterRow = problem ? { line, problem } : understand(written, region);
      const person = read.userName?.toLowerCase();
      const earlier = goodRowsOf.get(person) ?? [];
      const row = read.problem ? read : reconciled(read, earlier);
      if (!row.problem && earlier.length < mostRegistrations)
        goodRowsOf.set(person, [...earlier, row]);
      rows.push(Object.assign(row, { asWritten: { columns: sheet.columns, cells } }));
    }
    if (rows.length > 2 * mostPrescribers)
      throw unreadable('tooManyRows', { limit: 2 * mostPrescribers });
  }
  return rows;
}
