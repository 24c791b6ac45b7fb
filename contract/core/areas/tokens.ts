import type { ErrorTable, EventTable } from './tables.ts';

export const tokenErrors = {} as const satisfies ErrorTable;

export const tokenEvents = {} as const satisfies EventTable;
