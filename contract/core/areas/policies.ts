import type { ErrorTable, EventTable } from './tables.ts';

export const policyErrors = {} as const satisfies ErrorTable;

export const policyEvents = {} as const satisfies EventTable;
