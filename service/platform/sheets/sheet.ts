export interface SheetRow {
  /** Where the row starts in a text file, or its number in a workbook. */
  line: number;
  /** Trimmed, and one for each column. */
  cells: string[];
  /** Why the row cannot be trusted. Its cells are then empty, since one may hold a password. */
  problem?: string;
}

export interface Sheet {
  /** The header's text, without password columns. */
  columns: string[];
  droppedColumns: string[];
  headerLine: number;
  /** Reads from the start at each call. A fault deep in the file is refused when it is reached. */
  rows(): AsyncIterable<SheetRow[]>;
}

export type SheetCell = string | number | null;

export type IsKnownColumn = (header: string) => boolean;

/** One way to read a file: every row that holds something, titles and passwords among them. */
export interface Grid {
  /** In text, a stray separator moves every later cell. A workbook's cells have addresses. */
  canShift: boolean;
  /** Knowing how many cells most rows have only makes reading faster. */
  rows(usualWidth?: number): AsyncIterable<SheetRow[]>;
}
