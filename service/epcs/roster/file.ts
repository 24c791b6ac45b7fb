import { message, refusal, type Refusal } from '../../../contract/core/index.ts';
import {
  isDeaNumber,
  isNpi,
  mostPrescribers,
  splitDeaNumber,
} from '../../../contract/epcs/index.ts';
import { readSettings } from '../../companies/index.ts';
import type { FileSource, ReadContext } from '../../core/index.ts';
import { columnKey, openSheet } from '../../sheets/index.ts';
import { readDate } from './dates.ts';

const synonyms = {
  userName: 'username user userid login loginname samaccountname networkid upn userprincipalname',
  npi: 'npi npinumber npino nationalprovideridentifier',
  deaNumber: 'dea deanumber deano deanum dearegistration dearegistrationnumber',
  suffix: 'suffix deasuffix',
  deaState: 'deastate state dearegistrationstate',
  deaExpiry: 'deaexpiration deaexpiry deaexp deaexpires expiration expiry expires',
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

const columnNamed = (header: string): Column | undefined =>
  columnsByKey.get(
    columnKey(header)
      .replace('licence', 'license')
      .replace(/date$|required|optional/g, ''),
  );

/** An empty cell is left out. `problem` says why the row is refused. */
export type RosterRow = Partial<Record<Column, string>> & { line: number; problem?: string };

function understand(row: RosterRow, region: string): RosterRow {
  const refuse = (problem: string): RosterRow => ({ ...row, problem });
  if (!row.userName) return refuse(message('files', 'userNameMissing'));
  const read = { ...row };
  for (const column of ['deaExpiry', 'licenceExpiry'] as const) {
    const value = row[column];
    read[column] = value && readDate(value, region);
    if (value && !read[column]) return refuse(message('prescribers', 'badDate', { value, region }));
  }

  read.npi = row.npi?.replace(/[\s-]|\.0+$/g, '');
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
  const columns = sheet.columns.map(columnNamed);
  if (!columns.includes('userName') || !(columns.includes('deaNumber') || columns.includes('npi')))
    throw unreadable('columnsMissing', { line: sheet.headerLine });
  const twice = columns.findIndex((column, index) => column && columns.indexOf(column) < index);
  if (twice >= 0) throw unreadable('columnTwice', { name: sheet.columns[twice] ?? '' });

  const rows: RosterRow[] = [];
  const firstLines = new Map<string, number>();
  for await (const run of sheet.rows()) {
    for (const { line, cells, problem } of run) {
      const written: RosterRow = { line };
      for (const [index, column] of columns.entries())
        if (column && cells[index]) written[column] = cells[index];
      const row = problem ? { line, problem } : understand(written, region);
      // One person may have a row for each state's registration.
      const key = [row.userName?.toLowerCase(), row.deaNumber, row.suffix].join();
      const first = row.problem ? undefined : firstLines.get(key);
      if (!row.problem && !first) firstLines.set(key, line);
      rows.push(
        first ? { ...row, problem: message('prescribers', 'rowTwice', { line: first }) } : row,
      );
    }
    if (rows.length > 2 * mostPrescribers)
      throw unreadable('tooManyRows', { limit: 2 * mostPrescribers });
  }
  return rows;
}
