import type { ErrorTable, EventTable } from './tables.ts';

export const messagingErrors = {} as const satisfies ErrorTable;

export const messagingEvents = {} as const satisfies EventTable;
