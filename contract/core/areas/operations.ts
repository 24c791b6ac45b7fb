import type { ErrorTable, EventTable } from './tables.ts';

export const operationErrors = {} as const satisfies ErrorTable;

export const operationEvents = {} as const satisfies EventTable;
