import { CsvError, Parser, type Options } from 'csv-parse';
import { parse } from 'csv-parse/sync';
import { finished } from 'node:stream/promises';
import { inMegabytes, longestRow, mostColumns, unreadable } from '../limits.ts';
import type { SheetRow } from '../sheet.ts';

function lineBreaksIn(cells: string[]): number {
  let count = 0;
  for (const cell of cells) {
    if (cell.includes('\n') || cell.includes('\r')) count += cell.split(/\r\n?|\n/).length - 1;
  }
  return count;
}

function isWellQuoted(record: Buffer, dialect: Options): boolean {
  try {
    parse(record, dialect);
    return true;
  } catch {
    return false;
  }
}

/** The records of delimited text, each with the line on which it starts. */
export async function* recordsOf(
  texts: AsyncIterable<string>,
  delimiter: string,
  usualWidth = 1,
): AsyncGenerator<SheetRow[]> {
  const dialect: Options = {
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    skip_empty_lines: true,
    ltrim: true,
  };
  let records: SheetRow[] = [];
  // The parser's own count takes a quoted CRLF for two lines. Line 0 is the primer below.
  let linesInRecords = 0;
  let recordStart = 0;
  let recent = Buffer.alloc(0);
  let recentStart = 0;
  const currentLine = (): number => linesInRecords + parser.info.empty_lines;

  function keep(cells: string[], { bytes }: { bytes: number }): null {
    const line = currentLine();
    const lineBreaks = lineBreaksIn(cells);
    // A relaxed parser lets the next quote in the file close an open one, swallowing rows.
    if (lineBreaks > 0 && cells.some((cell) => cell.startsWith('"'))) {
      const record = recent.subarray(recordStart - recentStart, bytes - recentStart);
      if (!isWellQuoted(record, dialect)) throw unreadable('quoteNotClosed', { line });
    }
    if (line > 0) records.push({ line, cells });
    linesInRecords += 1 + lineBreaks;
    recordStart = bytes;
    return null;
  }

  const parser: Parser = new Parser({ ...dialect, relax_quotes: true, on_record: keep });
  const outcome = finished(parser.resume()).catch((error: unknown) => error);

  async function feed(text: string): Promise<unknown> {
    const bytes = Buffer.from(text);
    recent = Buffer.concat([recent.subarray(recordStart - recentStart), bytes]);
    recentStart = recordStart;
    if (recent.length > longestRow) {
      return unreadable('rowTooLong', { line: currentLine(), limit: inMegabytes(longestRow) });
    }
    return new Promise((resolve) => parser.write(bytes, resolve));
  }

  try {
    // The parser builds a costly error for each record that is not as wide as its first, which
    // in a file with a title is every one. So it is primed with a record of the usual width.
    let failure = await feed(`""${delimiter.repeat(Math.min(usualWidth, mostColumns) - 1)}\r\n`);
    for await (const text of texts) {
      failure = await feed(text);
      if (failure) break;
      yield records;
      records = [];
    }
    if (!failure) {
      parser.end();
      failure = await outcome;
    }
    yield records;
    if (failure instanceof CsvError) throw unreadable('quoteNotClosed', { line: currentLine() });
    if (failure instanceof Error) throw failure;
  } finally {
    parser.destroy();
  }
}
