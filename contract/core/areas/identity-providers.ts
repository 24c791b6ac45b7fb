import type { ErrorTable, EventTable } from './tables.ts';

export const identityProviderErrors = {} as const satisfies ErrorTable;

export const identityProviderEvents = {} as const satisfies EventTable;
