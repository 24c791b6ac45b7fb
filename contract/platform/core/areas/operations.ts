import type { ErrorTable, EventTable } from './tables.ts';

export const operationErrors = {
  databaseAway: [503, 850],
  storageFull: [507, 851],
  metricsNotAllowed: [403, 852],
  notADesk: [409, 853],
  sharingFromAfar: [409, 855],
  pairedCertificateChanged: [503, 856],
  serverIsManaged: [403, 857],
  embeddedNotAllowed: [403, 858],
  clockMovedAgain: [409, 854],
} as const satisfies ErrorTable;

export const operationEvents = {
  sharingSet: { type: 950, touches: ['server'] },
  clockConfirmed: { type: 951, touches: ['server'] },
} as const satisfies EventTable;
