import type { ErrorTable, EventTable } from './tables.ts';

export const directoryErrors = {
  addressNotAllowed: [422, 450],
  outsideUnreachable: [502, 451],
  outsideUntrusted: [502, 451],
  outsideTooSlow: [504, 451],
  outsideTooLarge: [502, 451],
  fieldOwnedElsewhere: [409, 452],
  passwordElsewhere: [409, 453],
} as const satisfies ErrorTable;

export const directoryEvents = {} as const satisfies EventTable;
