import type { ErrorTable } from './tables.ts';

export const upkeepErrors = {} as const satisfies ErrorTable;
