export { columnKey } from './column-names.ts';
export { bareRows, openSheet, refuseIfTooLarge } from './open-sheet.ts';
export type { Sheet, SheetCell, SheetRow } from './sheet.ts';
export { decode, encodingOf } from './text/encoding.ts';
export { csvText } from './text/write-csv.ts';
export { writeSheet } from './write-sheet.ts';
