import type { ErrorTable, EventTable } from './tables.ts';

export const tokenErrors = {
  tokenNotFound: [404, 107],
  serialTaken: [409, 110],
  tokenAssigned: [409, 360],
  tokenAlreadyTheirs: [409, 110],
  tokenNotAssigned: [409, 361],
  tokenReportedLost: [409, 362],
  tokenLimit: [409, 363],
  tokenCodeWrong: [422, 364],
  tokenCodesWrong: [422, 364],
  tokenNeedsNoResync: [409, 365],
  tokenTypeNeeded: [422, 370],
  tokenEncodingNeeded: [422, 371],
  tokenPasswordNeeded: [422, 372],
  tokenKeyNeeded: [422, 372],
  tokenPasswordWrong: [422, 373],
  tokenFileAltered: [422, 374],
} as const satisfies ErrorTable;

const stock = ['tokens'] as const;

export const tokenEvents = {
  tokenAdded: { type: 450, touches: stock },
  tokenDeleted: { type: 451, touches: stock },
  tokenReserved: { type: 452, touches: stock },
  tokenReleased: { type: 453, touches: stock },
  tokenLost: { type: 454, touches: ['tokens', 'factors', 'users'] },
  tokenFound: { type: 455, touches: stock },
  tokenResynced: { type: 456, touches: stock },
  tokenImportStarted: { type: 457, touches: [] },
  tokenImportEnded: { type: 458, touches: stock },
  tokenEdited: { type: 459, touches: ['tokens', 'line'] },
} as const satisfies EventTable;
