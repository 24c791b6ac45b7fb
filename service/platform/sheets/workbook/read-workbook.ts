import { posix } from 'node:path';
import type { Refusal } from '#contract/platform/core';
import { localName, type FileSource } from '#service/platform/core';
import {
  inFigures,
  largestUnpacked,
  megabyte,
  mostTextIn,
  tooLarge,
  unreadable,
} from '../limits.ts';
import type { Grid } from '../sheet.ts';
import { openArchive, type Archive } from './archive.ts';
import { readNumberFormats } from './number-formats.ts';
import { readSharedStrings } from './shared-strings.ts';
import { worksheetRows, type Lookups } from './worksheet.ts';
import { visit } from './xml.ts';

/** These parts are held in memory, so their limits are lower than a worksheet's. */
const largestStrings = 256 * megabyte;
const largestIndex = 32 * megabyte;

const mostWorksheets = 256;

interface Relationship {
  id: string | undefined;
  type: string;
  part: string;
}

function notWorkbook(names: string[]): Refusal {
  const has = (pattern: RegExp): boolean => names.some((name) => pattern.test(name));
  if (has(/^content\.xml$/)) return unreadable('isOpenDocument');
  if (has(/\.iwa$|^index\.zip$/)) return unreadable('isNumbers');
  if (has(/^(word|ppt)\//)) return unreadable('isDocument');
  if (has(/^xl\/workbook\.bin$/)) return unreadable('isBinaryWorkbook');
  return unreadable(has(/^xl\//) ? 'workbookDamaged' : 'isArchive');
}

async function relationshipsOf(archive: Archive, part: string): Promise<Relationship[]> {
  const folder = posix.dirname(part);
  const list = posix.join(folder, '_rels', `${posix.basename(part)}.rels`);
  const found: Relationship[] = [];
  await visit(archive.read(list, largestIndex), {
    open(name, { Id, Type = '', Target = '' }) {
      if (name !== 'Relationship') return;
      const target = posix.resolve('/', folder, Target).slice(1);
      found.push({ id: Id, type: posix.basename(Type), part: target });
    },
  });
  return found;
}

/** The workbook's visible worksheets, in the order of their tabs. */
export async function worksheetGrids(source: FileSource): Promise<Grid[]> {
  const archive = await openArchive(source);
  const workbook = archive.names.find((name) => /^xl\/workbook\d*\.xml$/.test(name));
  if (!workbook) throw notWorkbook(archive.names);

  const visibleIds: (string | undefined)[] = [];
  let countsFrom1904 = false;
  await visit(archive.read(workbook, largestIndex), {
    open(name, attributes) {
      if (name === 'workbookPr') countsFrom1904 ||= /^(1|true)$/.test(attributes.date1904 ?? '');
      if (name !== 'sheet' || (attributes.state ?? 'visible') !== 'visible') return;
      visibleIds.push(Object.entries(attributes).find(([key]) => localName(key) === 'id')?.[1]);
    },
  });
  if (visibleIds.length > mostWorksheets) {
    throw tooLarge('tooManySheets', { limit: inFigures(mostWorksheets) });
  }

  const relationships = await relationshipsOf(archive, workbook);
  const partOf = (wanted: string): string | undefined =>
    relationships.find(
      ({ type, part }) => type === wanted && archive.names.includes(part.toLowerCase()),
    )?.part;
  const strings = partOf('sharedStrings');
  const styles = partOf('styles');
  const mostText = mostTextIn(source.size);
  const lookups: Lookups = {
    strings: strings
      ? await readSharedStrings(archive.read(strings, largestStrings), mostText)
      : () => undefined,
    formats: styles
      ? await readNumberFormats(archive.read(styles, largestIndex), countsFrom1904)
      : [],
  };

  return visibleIds
    .flatMap(
      (id) => relationships.find((each) => each.id === id && each.type === 'worksheet') ?? [],
    )
    .map(({ part }) => ({
      canShift: false,
      rows: () => worksheetRows(archive.read(part, largestUnpacked), lookups, mostText),
    }));
}
