export { columnKey } from './column-names.ts';
export { openSheet } from './open-sheet.ts';
export type { Sheet, SheetCell, SheetRow } from './sheet.ts';
export { csvText } from './text/write-csv.ts';
export { writeSheet } from './write-sheet.ts';
