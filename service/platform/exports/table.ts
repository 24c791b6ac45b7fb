import { Readable } from 'node:stream';
import type { Operation, ParsedInputOf } from '#contract/platform/core';
import type { ReadContext } from '#service/platform/core';
import type { SheetCell } from '#service/platform/sheets';

export interface Table {
  columns: string[];
  total: number;
  rows: AsyncIterable<SheetCell[][]>;
}

/** A list that can be written to a file. It takes the list's own filter, and needs its permission. */
export interface Exportable {
  list: Operation;
  /** The start of the file's name. */
  name: string;
  open(context: ReadContext, filter: unknown): Promise<Table>;
}

export type Columns<Row> = Record<string, (row: Row) => SheetCell>;

export function cellsOf<Row>(columns: Columns<Row>, rows: Row[]): SheetCell[][] {
  const cells = Object.values(columns);
  return rows.map((row) => cells.map((cell) => cell(row)));
}

export function exportable<List extends Operation>(
  list: List,
  name: string,
  open: (context: ReadContext, filter: ParsedInputOf<List>) => Promise<Table>,
): Exportable {
  return { list, name, open: (context, filter) => open(context, filter as ParsedInputOf<List>) };
}

/** For a list that is short enough to be read whole. */
export function shortExportable<List extends Operation, Row>(
  list: List,
  name: string,
  read: (context: ReadContext, filter: ParsedInputOf<List>) => Promise<Row[]>,
  columns: Columns<Row>,
): Exportable {
  return exportable(list, name, async (context, filter) => {
    const rows = await read(context, filter);
    return {
      columns: Object.keys(columns),
      total: rows.length,
      rows: Readable.from([cellsOf(columns, rows)]),
    };
  });
}
