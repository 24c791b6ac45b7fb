import type { ErrorTable, EventTable } from './tables.ts';

export const scimErrors = {} as const satisfies ErrorTable;

export const scimEvents = {} as const satisfies EventTable;
